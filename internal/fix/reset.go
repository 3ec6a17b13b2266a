package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/racevet/racevet/internal/finding"
)

// resetDerived zeroes the cached fields right after a setter's write, and so under the same lock.
func (s *source) resetDerived(fix *finding.Fix) []finding.Edit {
	c, ok := s.find(fix.At, func(n ast.Node) bool {
		return is[*ast.AssignStmt](n) || is[*ast.IncDecStmt](n) || is[*ast.ExprStmt](n)
	})
	if !ok || len(fix.Names) == 0 {
		return nil
	}
	receiver := s.signature(functionOf(c)).Recv()
	if _, _, listed := siblings(c); !listed || receiver == nil || under[*types.Pointer](receiver.Type()) == nil {
		return nil
	}
	if !uses(c.Node(), receiver.Name()) || rebinds(functionOf(c).Node().(*ast.FuncDecl).Body, receiver.Name()) {
		return nil
	}
	var resets []string
	for _, name := range fix.Names {
		name, zero, _ := strings.Cut(name, "=")
		member, _, _ := types.LookupFieldOrMethod(receiver.Type(), true, s.pkg.Pkg, name)
		field, ok := member.(*types.Var)
		if !ok || !s.isCache(field.Origin(), zero == "clear", c) || !s.mayWriteAt(c, field.Origin()) {
			return nil
		}
		_, hidden := s.pkg.Pkg.Scope().Innermost(c.Node().Pos()).LookupParent(zero, c.Node().Pos())
		switch place := receiver.Name() + "." + name; {
		case hidden != nil && hidden.Pkg() != nil:
			return nil
		case zero == "clear":
			resets = append(resets, "clear("+place+")")
		case isZeroValue(zero):
			resets = append(resets, place+" = "+zero)
		default:
			return nil
		}
	}
	return []finding.Edit{s.insertAfter(c.Node(), resets...)}
}

// isCache reports whether a reset of the field at the setter's write costs nothing but a new computation.
// So only getters, which fill the field when they find it empty, may read it or give it a value.
func (p *program) isCache(field *types.Var, byKey bool, write cursor) bool {
	if field.Exported() || needsClosing(field.Type()) || p.isUsedUnbuilt(field.Name()) || !all(p.literals[field], p.isEmpty) {
		return false
	}
	var getters []cursor
	for _, use := range p.uses[field] {
		if p.testsEmptiness(expression(use), byKey) && p.fills(functionOf(use), field, byKey) {
			getters = append(getters, functionOf(use))
		}
	}
	isSetter := func(c cursor) bool { return c == write }
	if len(getters) == 0 || p.mayRun(getters, isSetter) || p.accumulates(getters, field, byKey) {
		return false
	}
	return all(p.uses[field], func(use cursor) bool {
		use = expression(use)
		if p.isReset(use) {
			return true
		}
		isShared := isOperandOfAddress(use) || (byKey && !isOperandOfElement(use)) // clear would empty a caller's map too
		return !isShared && p.servesOnly(functionOf(use), getters)
	})
}

func isOperandOfElement(c cursor) bool {
	kind, _ := c.ParentEdge()
	return kind == edge.IndexExpr_X || kind == edge.BinaryExpr_X
}

// isEmpty reports whether e is a zero, or a new map without entries.
func (p *program) isEmpty(e ast.Expr) bool {
	literal, ok := e.(*ast.CompositeLit)
	isNew := p.builtin(e) == "make" || (ok && len(literal.Elts) == 0)
	return p.isZero(e) || (isNew && under[*types.Map](p.info.TypeOf(e)) != nil)
}

// isReset reports whether a use of the field empties it, or one of its entries.
func (p *program) isReset(use cursor) bool {
	switch kind, i := use.ParentEdge(); kind {
	case edge.KeyValueExpr_Key: // its literals are checked apart
		return true
	case edge.AssignStmt_Lhs:
		assign := use.Parent().Node().(*ast.AssignStmt)
		return assign.Tok == token.ASSIGN && len(assign.Lhs) == len(assign.Rhs) && p.isEmpty(assign.Rhs[i])
	}
	return oneOf("clear delete")(p.builtin(use.Parent().Node()))
}

// testsEmptiness reports whether a use is one of f == zero, f != zero, len(f) == 0, !f, "if f", or "v, ok := f[key]".
func (p *program) testsEmptiness(use cursor, byKey bool) bool {
	if byKey {
		assign, ok := use.Parent().Parent().Node().(*ast.AssignStmt)
		return ok && is[*ast.IndexExpr](use.Parent().Node()) && len(assign.Lhs) == 2 && assign.Rhs[0] == use.Parent().Node()
	}
	if p.builtin(use.Parent().Node()) == "len" {
		use = use.Parent()
	}
	switch parent := use.Parent().Node().(type) {
	case *ast.BinaryExpr:
		return p.isZero(parent.Y) && slices.Contains([]token.Token{token.EQL, token.NEQ, token.GTR}, parent.Op)
	case *ast.UnaryExpr:
		return parent.Op == token.NOT
	}
	return is[*ast.IfStmt](use.Parent().Node())
}

// fills reports whether a function gives the field, or an entry of it, a value that its caller has not chosen.
func (p *program) fills(function cursor, field *types.Var, byKey bool) bool {
	return p.mayRunByName([]cursor{function}, func(c cursor) bool {
		if !is[*ast.SelectorExpr](c.Node()) || p.variable(c.Node()) != field {
			return false
		}
		if byKey {
			c = c.Parent()
		}
		kind, i := c.ParentEdge()
		if kind != edge.AssignStmt_Lhs {
			return false
		}
		values := c.Parent().Node().(*ast.AssignStmt).Rhs
		value := values[min(i, len(values)-1)]
		given := p.variable(value)
		return !p.isZero(value) && (given == nil || given.Kind() != types.ParamVar)
	})
}

// accumulates reports whether a second fill would add to what the first one left in another field of the same struct,
// as r.total += n does. A count of the fills themselves is right as it is.
func (p *program) accumulates(getters []cursor, guard *types.Var, byKey bool) bool {
	fresh := map[*types.Var]bool{guard: true}
	return p.mayRunByName(getters, func(c cursor) bool {
		sel, ok := c.Node().(*ast.SelectorExpr)
		if !ok || fresh[p.variable(sel)] || !p.areSiblings(sel, guard) {
			return false
		}
		switch stmt := c.Parent().Node().(type) {
		case *ast.IncDecStmt:
			return byKey || slices.ContainsFunc(slices.Collect(c.Enclosing()), func(outer cursor) bool { return isLoop(outer.Node()) })
		case *ast.AssignStmt:
			if !isAssigned(c) {
				return false
			}
			isFresh := stmt.Tok == token.ASSIGN && !slices.ContainsFunc(stmt.Rhs, func(value ast.Expr) bool { return holds(value, sel) })
			fresh[p.variable(sel)] = isFresh
			return !isFresh || needsClosing(p.info.TypeOf(sel))
		}
		return is[*ast.IndexExpr](c.Parent().Node()) && isAssigned(c.Parent())
	})
}

// areSiblings reports whether a selector names a field of a struct that also has the given one.
func (p *program) areSiblings(sel *ast.SelectorExpr, field *types.Var) bool {
	if v := p.variable(sel); v == nil || !v.IsField() {
		return false
	}
	member, _, _ := types.LookupFieldOrMethod(p.info.TypeOf(sel.X), true, field.Pkg(), field.Name())
	sibling, ok := member.(*types.Var)
	return ok && sibling.Origin() == field
}

// servesOnly reports whether a function is a getter, a closure in one, or an unexported helper that only they call.
func (p *program) servesOnly(function cursor, getters []cursor) bool {
	inGetter := func(c cursor) bool {
		return slices.ContainsFunc(getters, func(getter cursor) bool { return getter.Contains(c) })
	}
	decl, ok := function.Node().(*ast.FuncDecl)
	if inGetter(function) || !ok || decl.Name.IsExported() {
		return inGetter(function)
	}
	calls, complete := p.callers(function)
	return complete && all(calls, inGetter)
}

// mayWriteAt reports whether a write of the field at c is kept apart from each other use of it that has a lock.
func (p *program) mayWriteAt(c cursor, field *types.Var) bool {
	own := p.locksHeld(c, 0)
	return all(p.uses[field], func(use cursor) bool {
		if is[*ast.KeyValueExpr](use.Parent().Node()) {
			return true
		}
		for mutex := range p.locksHeld(use, 0) {
			if own[mutex] {
				return true
			}
		}
		return !p.mayBeLocked(use)
	})
}
