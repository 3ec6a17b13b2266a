package fix

// What a function does when a call fails.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A handling is the if statements that follow a call, up to the one that takes every failure:
//
//	err := db.First(&u).Error
//	if errors.Is(err, gorm.ErrRecordNotFound) { return ErrNoUser }
//	if err != nil { return err }
//
// Each branch leaves, so the statements after last run only on success.
type handling struct {
	branches []*ast.BlockStmt
	last     cursor
}

// guards reports whether the node at c is reached only past the tests.
func (h handling) guards(c cursor) bool {
	return h.last.Parent().Contains(c) && h.last.Node().End() <= c.Node().Pos()
}

// succeedsBefore reports whether the node at c is reached only after a call that gave no error:
// past the tests of that error, or under "if err := call(); err == nil".
func (p *program) succeedsBefore(call, c cursor) bool {
	if h, ok := p.handlingOf(call); ok {
		return h.guards(c)
	}
	for outer := range c.Enclosing((*ast.IfStmt)(nil)) {
		test := outer.Node().(*ast.IfStmt)
		previous, hasPrevious := outer.PrevSibling()
		inHead := within(call.Node(), test) && call.Node().End() <= test.Body.Pos()
		justBefore := test.Init == nil && hasPrevious && errorValue(call).Parent() == previous
		if (inHead || justBefore) && within(c.Node(), test.Body) {
			return slices.ContainsFunc(operandsOf(test.Cond, token.LAND), func(cond ast.Expr) bool {
				tested := p.comparedWithNil(cond, token.EQL)
				return tested != nil && p.isErrorOf(errorValue(call), tested)
			})
		}
	}
	return false
}

// errorValue widens a call of gorm to its Error field, if that is selected on the spot.
func errorValue(call cursor) cursor {
	if parent := call.Parent(); is[*ast.SelectorExpr](parent.Node()) && lastName(parent.Node()) == "Error" {
		return parent
	}
	return call
}

// handlingOf finds how a call's error is handled. It fails if the code may go on after an error.
func (p *program) handlingOf(call cursor) (handling, bool) {
	value := errorValue(call)
	isFailure := func(cond ast.Expr) bool {
		tested := p.comparedWithNil(cond, token.NEQ)
		return tested != nil && p.isErrorOf(value, tested)
	}
	return p.testsAfter(value, isFailure)
}

// isErrorOf reports whether e is the error of the expression at value: that itself, or the variable that takes it.
func (p *program) isErrorOf(value cursor, e ast.Expr) bool {
	assign, ok := value.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 || !isError(p.info.TypeOf(e)) {
		return e == value.Node()
	}
	result := p.pathOf(assign.Lhs[len(assign.Lhs)-1])
	field, selected := e.(*ast.SelectorExpr) // as in result.Error
	return result.is(p.pathOf(e)) || (selected && result.is(p.pathOf(field.X)))
}

// testsAfter follows the if statements from the statement that holds c, up to one that has the wanted condition.
func (p *program) testsAfter(c cursor, wanted func(cond ast.Expr) bool) (handling, bool) {
	for !is[ast.Stmt](c.Node()) {
		if c = c.Parent(); c.Node() == nil {
			return handling{}, false
		}
	}
	if test, ok := c.Parent().Node().(*ast.IfStmt); ok && test.Init == c.Node() {
		c = c.Parent()
	}
	own := c.Node()
	candidates := statementsAfter(c)
	if is[*ast.IfStmt](own) {
		candidates = slices.Insert(candidates, 0, c)
	}
	var h handling
	for _, h.last = range candidates {
		for next := h.last.Node(); next != nil; {
			test, ok := next.(*ast.IfStmt)
			if !ok || (test.Init != nil && test != own) || !p.leaves(test.Body) {
				return h, false
			}
			if h.branches = append(h.branches, test.Body); slices.ContainsFunc(operandsOf(test.Cond, token.LOR), wanted) {
				_, _, listed := siblings(h.last)
				return h, listed
			}
			next = test.Else
		}
	}
	return h, false
}

// operandsOf splits a || b || c, or the like for another operator.
func operandsOf(e ast.Expr, op token.Token) []ast.Expr {
	if binary, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && binary.Op == op {
		return append(operandsOf(binary.X, op), operandsOf(binary.Y, op)...)
	}
	return []ast.Expr{ast.Unparen(e)}
}

// comparedWithNil returns x for "x op nil", and otherwise nil.
func (p *program) comparedWithNil(cond ast.Expr, op token.Token) ast.Expr {
	if binary, ok := cond.(*ast.BinaryExpr); ok && binary.Op == op && p.isNil(binary.Y) {
		return binary.X
	}
	return nil
}

// negated returns x for !x, and otherwise nil.
func negated(e ast.Expr) ast.Expr {
	if not, ok := e.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		return not.X
	}
	return nil
}

// leaves reports whether a block never runs on into the statement after it.
func (p *program) leaves(b *ast.BlockStmt) bool {
	if len(b.List) == 0 {
		return false
	}
	switch last := b.List[len(b.List)-1].(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.BranchStmt:
		return last.Tok != token.GOTO
	case *ast.ExprStmt:
		return p.builtin(last.X) == "panic" || endsProcess(p.callee(last.X))
	}
	return false
}

// fails reports whether a return statement gives an error that is not nil.
func (p *program) fails(ret cursor) bool {
	results, declared := ret.Node().(*ast.ReturnStmt).Results, p.signature(functionOf(ret)).Results()
	if len(results) == 0 || !isError(declared.At(declared.Len()-1).Type()) {
		return false
	}
	return p.isFailure(results[len(results)-1], ret)
}

func (p *program) isFailure(e ast.Expr, ret cursor) bool {
	if fn := p.callee(e); fn != nil && isPure(fn) {
		wraps := strings.HasPrefix(fn.Name(), "Wrap") || strings.HasPrefix(fn.Name(), "With") // nil stays nil
		return fn.Name() == "New" || fn.Name() == "Errorf" || (wraps && p.isFailure(e.(*ast.CallExpr).Args[0], ret))
	}
	if v := p.variable(e); v != nil && v.Kind() == types.PackageVar && strings.HasPrefix(strings.ToLower(v.Name()), "err") {
		return !slices.ContainsFunc(p.uses[v], p.isWritten) && v.Name() != "err" // a sentinel
	}
	for outer := range ret.Enclosing((*ast.IfStmt)(nil)) {
		test := outer.Node().(*ast.IfStmt)
		if !within(ret.Node(), test.Body) || rebinds(test.Body, rootName(e)) {
			continue
		}
		for _, cond := range operandsOf(test.Cond, token.LAND) {
			if tested := p.comparedWithNil(cond, token.NEQ); tested != nil && p.pathOf(e).is(p.pathOf(tested)) {
				return true
			}
		}
	}
	return is[*ast.CompositeLit](addressed(e))
}

// passesOnFailure reports whether the function that makes a call fails whenever the call does.
func (p *program) passesOnFailure(call cursor) bool {
	value := errorValue(call)
	if ret, ok := value.Parent().Node().(*ast.ReturnStmt); ok {
		return ret.Results[len(ret.Results)-1] == value.Node()
	}
	if next, ok := value.Parent().NextSibling(); ok && p.returnsErrorOf(value, next.Node()) {
		return true
	}
	h, ok := p.handlingOf(call)
	return ok && !slices.ContainsFunc(h.branches, func(branch *ast.BlockStmt) bool {
		return contains(branch, func(n ast.Node) bool {
			return is[*ast.BranchStmt](n) || (is[*ast.ReturnStmt](n) && !p.fails(p.at(n)))
		})
	})
}

// returnsErrorOf reports whether n is a return statement that ends in the error of the expression at value.
func (p *program) returnsErrorOf(value cursor, n ast.Node) bool {
	ret, ok := n.(*ast.ReturnStmt)
	return ok && len(ret.Results) > 0 && p.isErrorOf(value, ret.Results[len(ret.Results)-1])
}
