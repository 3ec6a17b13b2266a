package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"unicode"

	"github.com/racevet/racevet/internal/finding"
)

// publishLast moves a publication behind the statements that fill the published value.
func (s *source) publishLast(fix *finding.Fix) []finding.Edit {
	c, ok := s.find(fix.At, func(n ast.Node) bool { return is[*ast.AssignStmt](n) || is[*ast.ExprStmt](n) })
	if !ok || !sameFile(fix.At, fix.Other) {
		return nil
	}
	list, i, listed := siblings(c)
	if !listed {
		return nil
	}
	place, value, ok := s.publication(list[i])
	if !ok || hasGoto(c) {
		return nil
	}
	assign, plain := list[i].(*ast.AssignStmt)
	inPlace := plain && isPath(assign.Lhs[0]) && s.isAllocation(value)
	filled := addressed(value)
	if inPlace {
		filled = place
	} else if !is[*ast.Ident](filled) || !isReference(s.info.TypeOf(value)) {
		return nil
	}
	fills := s.fillsOf(list[i+1:], filled, fix.Other)
	w := window{program: s.program, publication: c, fills: statementsAfter(c)[:len(fills)], place: place, filled: filled}
	if fills == nil || !w.isUnobserved() {
		return nil
	}
	if inPlace {
		return s.buildAside(assign, fills, freshName(declaration(c), localFor(place)))
	}
	return s.moveBehind(list[i], fills, place, value)
}

// localFor names the local after its place, so that the fixes of two places in one function do not clash.
func localFor(place ast.Expr) string {
	name := []rune(lastName(place))
	name[0] = unicode.ToUpper(name[0])
	return "new" + string(name)
}

// publication splits "place = value", "place[key] = value" and "place.Store([key,] value)".
func (p *program) publication(stmt ast.Stmt) (place, value ast.Expr, ok bool) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		if stmt.Tok != token.ASSIGN || len(stmt.Lhs) != 1 {
			return nil, nil, false
		}
		place, value = stmt.Lhs[0], stmt.Rhs[0]
		if entry, ok := place.(*ast.IndexExpr); ok {
			place = entry.X
			return place, value, isPath(place) && isInert(entry.Index)
		}
	case *ast.ExprStmt:
		call, isCall := stmt.X.(*ast.CallExpr)
		if !isCall || !p.isStore(call) || !isInert(call.Args[0]) {
			return nil, nil, false
		}
		place, value = selector(call).X, call.Args[len(call.Args)-1]
	}
	return place, value, isPath(place)
}

func (p *program) isStore(n ast.Node) bool {
	return p.methodOf("sync", n) == "Store" || p.methodOf("sync/atomic", n) == "Store"
}

// isReference reports whether a copy of a value shares its content, so that it matters not when the copy is made.
func isReference(t types.Type) bool {
	return under[*types.Pointer](t) != nil || under[*types.Map](t) != nil || under[*types.Slice](t) != nil
}

// fillsOf returns the statements up to the one at last, and on to any later one that writes into the value.
// It returns nil if last is not among them, or does not touch the value.
func (s *source) fillsOf(after []ast.Stmt, value ast.Expr, last finding.Pos) []ast.Stmt {
	end := slices.IndexFunc(after, func(stmt ast.Stmt) bool {
		return s.position(stmt.Pos()).Line <= last.Line && last.Line <= s.position(stmt.End()).Line && holds(stmt, value)
	})
	if end < 0 {
		return nil
	}
	for i := end + 1; i < len(after); i++ {
		if contains(after[i], func(n ast.Node) bool {
			return slices.ContainsFunc(targets(n), func(target ast.Expr) bool { return holds(target, value) })
		}) {
			end = i
		}
	}
	return after[:end+1]
}

// occurrences lists the places under n that spell a variable or a path of fields.
func occurrences(n ast.Node, path ast.Expr) []ast.Expr {
	var found []ast.Expr
	if name := nameOf(path); name != "" {
		for _, id := range variables(n) {
			if id.Name == name {
				found = append(found, id)
			}
		}
		return found
	}
	for inner := range ast.Preorder(n) {
		if sel, ok := inner.(*ast.SelectorExpr); ok && sel.Sel.Name == lastName(path) && same(sel, path) {
			found = append(found, sel)
		}
	}
	return found
}

func holds(n ast.Node, path ast.Expr) bool { return len(occurrences(n, path)) > 0 }

// buildAside gives the new value to a local, fills that, and publishes it.
func (s *source) buildAside(publish *ast.AssignStmt, fills []ast.Stmt, local string) []finding.Edit {
	place := publish.Lhs[0]
	typ := s.info.TypeOf(place)
	if !types.Identical(typ, s.info.TypeOf(publish.Rhs[0])) || !isReference(typ) {
		return nil
	}
	if contains(block(fills), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit: // it may run when the place has another value
			return holds(n, place)
		case *ast.KeyValueExpr:
			return is[*ast.Ident](place) && same(n.Key, place) // a field's name, or the variable
		case *ast.AssignStmt:
			return (n.Tok == token.DEFINE && rebinds(n, rootName(place))) || replaces(n, place)
		}
		return slices.ContainsFunc(targets(n), func(e ast.Expr) bool { return nameOf(e) == rootName(place) })
	}) {
		return nil
	}
	edits := []finding.Edit{s.replace(place, local), s.splice(publish.TokPos, publish.TokPos+1, ":=")}
	for _, use := range occurrences(block(fills), place) {
		if s.hasComment(use) || s.isAddressed(s.at(use)) {
			return nil
		}
		edits = append(edits, s.replace(use, local))
	}
	return append(edits, s.insertAfter(fills[len(fills)-1], s.text(place)+" = "+local))
}

// replaces reports whether the statement gives place, or its owner, another value than a longer list.
func replaces(assign *ast.AssignStmt, place ast.Expr) bool {
	if call, ok := assign.Rhs[0].(*ast.CallExpr); ok && len(assign.Lhs) == 1 && nameOf(call.Fun) == "append" {
		return false
	}
	return slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return same(e, place) || nameOf(e) == rootName(place) })
}

// moveBehind moves the publication of a local, with its trailing comment.
func (s *source) moveBehind(publish ast.Stmt, fills []ast.Stmt, place, value ast.Expr) []finding.Edit {
	from, alone := s.lineOf(publish)
	to, lastAlone := s.lineOf(fills[len(fills)-1])
	// Through &v, a later assignment to v is a fill like any other.
	rebound := slices.ContainsFunc(variables(publish), func(id *ast.Ident) bool {
		if value != addressed(value) && id == addressed(value) {
			return slices.ContainsFunc(fills, func(stmt ast.Stmt) bool {
				assign, ok := stmt.(*ast.AssignStmt)
				return ok && assign.Tok == token.DEFINE && rebinds(assign, id.Name)
			})
		}
		return rebinds(block(fills), id.Name)
	})
	if !alone || !lastAlone || rebound || holds(block(fills), place) {
		return nil
	}
	return []finding.Edit{{Start: from.start, End: from.end}, {Start: to.end, End: to.end, Text: string(s.src[from.start:from.end])}}
}
