package fix

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
)

// A lookup is "value, found := m.Load(key)" with the if statement that tests found.
type lookup struct {
	call         *ast.CallExpr
	value, found string
	test         cursor
	onMiss       bool // the test is !found
}

// loadOrStore makes a sync.Map's Store yield to a value that arrived after the Load.
func (s *source) loadOrStore(fix *finding.Fix) []finding.Edit {
	store, storeCall, stores := s.findCall(fix.At, oneOf("Store"))
	load, loadCall, loads := s.findCall(fix.Other, oneOf("Load"))
	if !stores || !loads || !sameFile(fix.At, fix.Other) || !s.isSameEntry(loadCall, storeCall) {
		return nil
	}
	l, ok := lookupAt(load)
	list, i, listed := siblings(store.Parent())
	if !ok || !listed || !is[*ast.ExprStmt](list[i]) {
		return nil
	}
	test := l.test.Node().(*ast.IfStmt)
	if l.onMiss {
		if store.Parent().Parent().Node() != test.Body {
			return nil
		}
		return s.storeOnMiss(l, list, i, storeCall)
	}
	j := slices.Index(list, ast.Stmt(test))
	if j < 0 || j > i {
		return nil
	}
	return s.repeatHit(l, list[j+1:i], storeCall)
}

// isSameEntry reports whether both calls spell one key of one sync.Map.
func (s *source) isSameEntry(load, store *ast.CallExpr) bool {
	if s.methodOf("sync", load) == "" || s.methodOf("sync", store) == "" || len(store.Args) != 2 {
		return false
	}
	sameMap := s.pathOf(selector(load).X).is(s.pathOf(selector(store).X))
	return sameMap && isInert(load.Args[0]) && s.text(load.Args[0]) == s.text(store.Args[0])
}

// changesEntry reports whether the Load's map or key may mean something else after the statements.
func (s *source) changesEntry(list []ast.Stmt, load *ast.CallExpr) bool {
	var code []cursor
	for _, stmt := range list {
		code = append(code, s.at(stmt))
	}
	return rebindsAny(block(list), load) || s.mayChange(code, load.Args[0])
}

// rebindsAny reports whether n declares or assigns one of the names in e.
func rebindsAny(n, e ast.Node) bool {
	return slices.ContainsFunc(variables(e), func(id *ast.Ident) bool { return id.Name != "_" && rebinds(n, id.Name) })
}

func lookupAt(load cursor) (lookup, bool) {
	assign, ok := load.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 2 || len(assign.Rhs) != 1 || assign.Tok != token.DEFINE {
		return lookup{}, false
	}
	l := lookup{call: load.Node().(*ast.CallExpr), value: nameOf(assign.Lhs[0]), found: nameOf(assign.Lhs[1]), test: load.Parent().Parent()}
	if !is[*ast.IfStmt](l.test.Node()) {
		if l.test, ok = load.Parent().NextSibling(); !ok {
			return l, false
		}
	}
	test, ok := l.test.Node().(*ast.IfStmt)
	if !ok || (test.Init != nil && test.Init != assign) || rebindsAny(assign, l.call) {
		return l, false
	}
	cond := test.Cond
	if negated(cond) != nil {
		cond, l.onMiss = negated(cond), true
	}
	return l, nameOf(cond) == l.found
}

// repeatHit serves "if found { leave }; build; Store": whoever loses at the Store leaves in the same way.
func (s *source) repeatHit(l lookup, between []ast.Stmt, store *ast.CallExpr) []finding.Edit {
	test := l.test.Node().(*ast.IfStmt)
	hit := test.Body
	if test.Else != nil || len(hit.List) == 0 || contains(hit, is[*ast.LabeledStmt]) || !s.leaves(hit) {
		return nil
	}
	if !s.onlyBuilds(between, "") || !s.isBuild(store.Args[1]) {
		return nil
	}
	hidden := slices.ContainsFunc(variables(hit), func(id *ast.Ident) bool {
		return id.Name != l.value && id.Name != l.found && rebinds(block(between), id.Name)
	})
	if hidden || s.changesEntry(between, l.call) {
		return nil
	}
	value := l.value
	if !uses(hit, value) {
		value = "_"
	}
	return []finding.Edit{
		s.insert(store.Pos(), fmt.Sprintf("if %s, %s := ", value, l.found)),
		s.replace(selector(store).Sel, "LoadOrStore"),
		s.insert(store.End(), fmt.Sprintf("; %s %s", l.found, s.copyOf(hit))),
	}
}

// copyOf gives a block's text without the comment after its opening brace, which is about the line it stands on.
func (s *source) copyOf(b *ast.BlockStmt) string {
	text := s.text(b)
	end := strings.IndexAny(text, "\r\n")
	if end > 0 && strings.HasPrefix(strings.TrimSpace(text[1:end]), "//") {
		return "{" + text[end:]
	}
	return text
}

// storeOnMiss serves "if !found { ... Store ... }", where the Store is miss[i].
func (s *source) storeOnMiss(l lookup, miss []ast.Stmt, i int, store *ast.CallExpr) []finding.Edit {
	stored := store.Args[1]
	if nameOf(stored) == l.value && i == len(miss)-1 {
		// The code after the test uses the variable, which now takes the winner's value, and must not learn who built it.
		test, scope := l.test.Node().(*ast.IfStmt), l.test.Parent().Node()
		reread := slices.ContainsFunc(variables(scope), func(id *ast.Ident) bool { return id.Name == l.found && id.Pos() > test.End() })
		if reread || test.Else != nil || !s.onlyBuilds(miss[:i], l.value) || s.changesEntry(miss[:i], l.call) {
			return nil
		}
		return []finding.Edit{s.insert(store.Pos(), l.value+", _ = "), s.replace(selector(store).Sel, "LoadOrStore")}
	}
	own, alone := s.lineOf(miss[i])
	if i > 0 || len(miss) == 1 || l.value != "_" || !alone {
		return nil
	}
	// The value is now evaluated on a hit too, where it must not fail.
	mayFail := contains(stored, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr, *ast.BinaryExpr, *ast.TypeAssertExpr:
			return true
		}
		return false
	})
	if mayFail || !isInert(stored) || uses(stored, l.found) || s.hasComment(store) {
		return nil
	}
	removal := finding.Edit{Start: own.start, End: own.end}
	if comment := strings.TrimLeft(string(s.src[s.tokens.Offset(store.End()):own.end]), " \t"); comment != own.lineBreak {
		removal.Text = own.indent + comment
	}
	return []finding.Edit{s.replace(selector(l.call).Sel, "LoadOrStore"), s.insert(l.call.Args[0].End(), ", "+s.text(stored)), removal}
}

// onlyBuilds reports whether the statements do no more than make new values, in new locals or in the variable into.
func (p *program) onlyBuilds(list []ast.Stmt, into string) bool {
	return all(list, func(stmt ast.Stmt) bool {
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != 1 || !p.isBuild(assign.Rhs[0]) || !isInert(assign.Lhs[0]) {
			return false
		}
		if target := assign.Lhs[0]; nameOf(target) != "" && nameOf(target) == into {
			return assign.Tok == token.ASSIGN
		}
		root := p.rootOf(assign.Lhs[0])
		return root != nil && root.Pos() >= list[0].Pos() && p.isPrivate(assign.Lhs[0])
	})
}

// isBuild reports whether a value can be thrown away unused: making it changes, starts and opens nothing.
func (p *program) isBuild(e ast.Expr) bool {
	return !p.mayRun([]cursor{p.at(e)}, func(c cursor) bool {
		switch n := c.Node().(type) {
		case *ast.GoStmt, *ast.SendStmt:
			return true
		case *ast.CallExpr:
			fn := p.callee(n)
			if builtin := p.builtin(n); builtin != "" {
				return !oneOf("make new len cap min max append panic")(builtin)
			}
			return p.isIndirect(n) || (p.isLibrary(fn) && (!isPure(fn) || p.mayChangeOperands(n)))
		case *ast.CompositeLit:
			return needsClosing(p.info.TypeOf(n))
		case ast.Expr:
			return isReceive(n) || (isAssigned(c) && !p.isPrivate(n))
		}
		return p.receivesFrom(c.Node()) != nil
	})
}

// mayChangeOperands reports whether a library's call is given memory that is not new, as in buffer.WriteString(s).
func (p *program) mayChangeOperands(call *ast.CallExpr) bool {
	operands := call.Args
	if p.callee(call).Signature().Recv() != nil {
		operands = append(slices.Clone(operands), selector(call).X)
	}
	return !all(operands, func(e ast.Expr) bool {
		isValue := under[*types.Basic](p.info.TypeOf(e)) != nil || isType(p.info.TypeOf(e), "time", "Time")
		return isValue || p.isAllocation(e) || oneOf("Clone NewCond")(p.callee(call).Name())
	})
}

// isPrivate reports whether an assignment's target is a local, or a field or element of a value that a local got new.
func (p *program) isPrivate(target ast.Expr) bool {
	root := p.rootOf(target)
	if nameOf(target) == "_" {
		return true
	}
	if !isLocal(root) || functionOf(p.declared[root]) != functionOf(p.at(target)) {
		return false
	}
	holder := holderOf(target)
	if holder == nil {
		return true
	}
	values, _ := p.assignedValues(root)
	return is[*ast.Ident](holder) && !isParameter(root) && len(values) > 0 && all(values, p.isAllocation)
}
