package fix

import (
	"go/ast"
	"go/token"
	"slices"
	"unicode"

	"github.com/racevet/racevet/internal/finding"
)

// publishLast moves a publication behind the statements that fill the published value.
func (s *source) publishLast(fix *finding.Fix) []Edit {
	c, ok := s.find(fix.At, func(n ast.Node) bool { return is[*ast.AssignStmt](n) || is[*ast.ExprStmt](n) })
	if !ok || !sameFile(fix.At, fix.Other) {
		return nil
	}
	list, i, listed := siblings(c)
	if !listed {
		return nil
	}
	place, value, ok := publication(list[i])
	if !ok {
		return nil
	}
	assign, plain := list[i].(*ast.AssignStmt)
	inPlace := plain && isPath(assign.Lhs[0]) && isAllocation(value)
	filled := addressed(value)
	if inPlace {
		filled = place
	} else if !is[*ast.Ident](filled) {
		return nil
	}
	fills := s.fills(list[i+1:], filled, fix.Other)
	if fills == nil || !s.canPublishAfter(fills, place, filled) {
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
func publication(stmt ast.Stmt) (place, value ast.Expr, ok bool) {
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
		if !isCall || methodName(call) != "Store" || len(call.Args) == 0 || !isInert(call.Args[0]) {
			return nil, nil, false
		}
		place, value = selector(call).X, call.Args[len(call.Args)-1]
	}
	return place, value, isPath(place)
}

func isAllocation(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	return is[*ast.CompositeLit](addressed(e)) || ok && (nameOf(call.Fun) == "make" || nameOf(call.Fun) == "new")
}

// fills returns the statements up to the one at last, and on to any later one that writes into the value.
// It returns nil if last is not among them, or does not touch the value.
func (s *source) fills(after []ast.Stmt, value ast.Expr, last finding.Pos) []ast.Stmt {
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
func (s *source) buildAside(publish *ast.AssignStmt, fills []ast.Stmt, local string) []Edit {
	place := publish.Lhs[0]
	// The local has the type of the value. Unless that is a pointer, it may lack the methods or the identity of the place.
	pointer := is[*ast.UnaryExpr](publish.Rhs[0])
	if call, ok := publish.Rhs[0].(*ast.CallExpr); ok {
		pointer = nameOf(call.Fun) == "new"
	}
	if contains(block(fills), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			return !pointer && methodName(n) != "" && same(selector(n).X, place)
		case *ast.UnaryExpr:
			return n.Op == token.AND && (same(n.X, place) || !pointer && holds(n.X, place))
		case *ast.TypeAssertExpr:
			return same(n.X, place)
		case *ast.KeyValueExpr:
			return is[*ast.Ident](place) && same(n.Key, place) // a field's name, or the variable
		case *ast.AssignStmt:
			return n.Tok == token.DEFINE && rebinds(n, rootName(place)) || replaces(n, place)
		}
		return slices.ContainsFunc(targets(n), func(e ast.Expr) bool { return nameOf(e) == rootName(place) })
	}) {
		return nil
	}
	edits := []Edit{s.replace(place, local), s.splice(publish.TokPos, publish.TokPos+1, ":=")}
	for _, use := range occurrences(block(fills), place) {
		if s.hasComment(use) {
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
func (s *source) moveBehind(publish ast.Stmt, fills []ast.Stmt, place, value ast.Expr) []Edit {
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
	return []Edit{{Start: from.start, End: from.end}, {Start: to.end, End: to.end, Text: string(s.src[from.start:from.end])}}
}
