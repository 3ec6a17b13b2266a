package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/racevet/racevet/internal/finding"
)

// continueLoop turns a return inside a loop into continue. It reads one function, so every driver can offer it.
func (s *source) continueLoop(fix *finding.Fix) []finding.Edit {
	c, ok := s.find(fix.At, is[*ast.ReturnStmt])
	if !ok || !isInert(c.Node()) || s.hasComment(c.Node()) || hasGoto(c) {
		return nil
	}
	function := functionOf(c)
	loops := slices.DeleteFunc(slices.Collect(c.Enclosing()), func(outer cursor) bool {
		return !isLoop(outer.Node()) || functionOf(outer) != function
	})
	if len(loops) != 1 { // in an inner loop, break may be meant
		return nil
	}
	loop := loops[0]
	if !s.advances(loop, c) || !s.onlyGivesUp(c, loop) || s.answers(c, loop) || s.skipsDuty(c, loop) {
		return nil
	}
	return []finding.Edit{s.replace(c.Node(), "continue")}
}

// advances reports whether the loop gets to its next element without the statements after ret.
func (s *source) advances(loop, ret cursor) bool {
	head, ok := loop.Node().(*ast.ForStmt)
	if !ok {
		return true
	}
	if head.Cond == nil || (head.Post == nil && !oneOf("Next Scan")(methodName(head.Cond))) {
		return false
	}
	steers := func(target ast.Expr) bool { return uses(head.Cond, rootName(target)) }
	return !contains(head.Body, func(n ast.Node) bool { return n.Pos() > ret.Node().End() && slices.ContainsFunc(targets(n), steers) })
}

// onlyGivesUp reports whether the return's branch does no more than log, count, and report on its element.
// Else it may answer a request, or free what the next round needs.
func (s *source) onlyGivesUp(ret, loop cursor) bool {
	list, i, _ := siblings(ret)
	return !contains(block(list[:max(i, 0)]), func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			return n.Tok == token.ASSIGN
		case *ast.SendStmt:
			return !s.reportsElement(n, ret, loop)
		case *ast.CallExpr:
			fn := s.callee(n)
			isHarmless := isLogging(fn) || isPure(fn) || s.builtin(n) == "len" || s.info.Types[n.Fun].IsType()
			return !isHarmless && !s.reportsElement(n, ret, loop)
		}
		return isReceive(n)
	})
}

// reportsElement reports whether a send or a call hands a value of this round to something that full rounds also report to.
func (s *source) reportsElement(n ast.Node, ret, loop cursor) bool {
	target := recipient(n)
	isOfRound := func(id *ast.Ident) bool { return isLocal(s.variable(id)) && s.variable(id).Pos() > loop.Node().Pos() }
	if !isPath(target) || slices.ContainsFunc(variables(target), isOfRound) || !slices.ContainsFunc(variables(n), isOfRound) {
		return false
	}
	return contains(loop.Node(), func(later ast.Node) bool {
		return later.Pos() > ret.Node().End() && isPath(recipient(later)) && s.pathOf(target).is(s.pathOf(recipient(later)))
	})
}

// recipient returns the channel of a send, or the receiver of a method's call.
func recipient(n ast.Node) ast.Expr {
	if send, ok := n.(*ast.SendStmt); ok {
		return send.Chan
	}
	if methodName(n) != "" {
		return selector(n.(*ast.CallExpr)).X
	}
	return nil
}

// isZeroAt reports whether a result is a zero, or an error that has been found to be nil since it was last assigned.
func (s *source) isZeroAt(result ast.Expr, ret cursor) bool {
	v := s.variable(result)
	if !isLocal(v) || !isError(v.Type()) {
		return s.isZero(result)
	}
	values, _ := s.assignedValues(v)
	values = slices.DeleteFunc(values, func(value ast.Expr) bool { return value.Pos() > ret.Node().Pos() })
	return len(values) > 0 && s.succeedsBefore(s.at(values[len(values)-1]), ret)
}

// answers reports whether the return tells the caller something that the function's last return does not.
func (s *source) answers(ret, loop cursor) bool {
	all := returns(functionOf(loop))
	last := all[len(all)-1].Node().(*ast.ReturnStmt)
	for i, result := range ret.Node().(*ast.ReturnStmt).Results {
		if last.Pos() < loop.Node().End() || i >= len(last.Results) {
			if !s.isZeroAt(result, ret) {
				return true
			}
			continue
		}
		isVerdict := s.info.Types[last.Results[i]].Value != nil // as in "return false" here and "return true" there
		if !same(result, last.Results[i]) && (!s.isZeroAt(result, ret) || isVerdict) {
			return true
		}
	}
	return false
}

// skipsDuty reports whether a later round, or the code after the loop, relies on each round's running to its end.
func (s *source) skipsDuty(ret, loop cursor) bool {
	for c := range functionOf(loop).Preorder() {
		n := c.Node()
		switch {
		case n.Pos() > loop.Node().End():
			if s.receivesFrom(n) != nil && contains(loop.Node(), is[*ast.SendStmt]) {
				return true // it may count on one result for each element
			}
		case n.Pos() < ret.Node().Pos():
			if s.methodOf("sync", n) == "Add" || (loop.Contains(c) && !ret.Parent().Contains(c) && s.keepsUntil(c, ret)) {
				return true
			}
		case s.fillsSlot(c, loop):
			return true
		}
	}
	return false
}

var (
	acquires = oneOf("Lock RLock TryLock Acquire Begin BeginTx Beginx BeginTxx")
	releases = oneOf("Unlock RUnlock Release Commit Rollback")
)

// keepsUntil reports whether the node at c takes a lock, a slot or a transaction that is still held at ret.
func (s *source) keepsUntil(c, ret cursor) bool {
	if !acquires(methodName(c.Node())) && !is[*ast.SendStmt](c.Node()) {
		return false
	}
	return is[*ast.SendStmt](c.Node()) || !slices.ContainsFunc(statementsAfter(c.Parent()), func(later cursor) bool {
		stmt, ok := later.Node().(*ast.ExprStmt)
		return ok && stmt.End() < ret.Node().Pos() && releases(methodName(stmt.X))
	})
}

// fillsSlot reports whether the node at c is the out[i] of "out[i] = v", for the loop's own i. A skipped one is a hole.
func (s *source) fillsSlot(c, loop cursor) bool {
	slot, ok := c.Node().(*ast.IndexExpr)
	if !ok || !isAssigned(c) || under[*types.Map](s.info.TypeOf(slot.X)) != nil {
		return false
	}
	index := s.variable(slot.Index)
	if head, ok := loop.Node().(*ast.RangeStmt); ok && same(head.X, slot.X) {
		return false // the element stays as it is
	}
	return isLocal(index) && loop.Node().Pos() < index.Pos()
}
