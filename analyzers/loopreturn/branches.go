package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
)

// walkIf visits one link of the if-else chain that starts at chain.
func (l *loop) walkIf(chain, s *ast.IfStmt, p path) path {
	p = l.perform(s.Cond, l.walk(s.Init, p))
	holds, fails := l.causeOf(s.Cond, true), l.causeOf(s.Cond, false)
	next := p.joined(l.walkBranch(s.Body.List, p.under(chain, s.Pos(), holds)), s.Body.List)
	checked := l.checkedError(s.Cond)
	wasUnchecked := l.unchecked[checked]
	l.unchecked[checked] = false
	otherwise := p.under(chain, s.Pos(), fails)
	switch e := s.Else.(type) {
	case *ast.IfStmt:
		next = next.joined(l.walkIf(chain, e, otherwise), nil)
	case *ast.BlockStmt:
		next = next.joined(l.walkBranch(e.List, otherwise), e.List)
	}
	switch leaving(s.Body.List) {
	case token.ILLEGAL:
		l.unchecked[checked] = wasUnchecked
	case token.CONTINUE:
		if s.Else == nil {
			return otherwise
		}
	}
	return next
}

// walkBranch visits the statements under p's guard, and notes how the loop treats its other elements' troubles.
func (l *loop) walkBranch(list []ast.Stmt, p path) path {
	end, kind := leaving(list), p.guard.cause.kind
	if !p.nested {
		l.skips = l.skips || end == token.CONTINUE
		l.tolerates = l.tolerates || kind == failed && (end == token.CONTINUE || end == token.ILLEGAL)
	}
	return l.walkList(list, p)
}

// checkedError returns the error that is nil wherever cond is false.
func (l *loop) checkedError(cond ast.Expr) *types.Var {
	x, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	switch {
	case ok && x.Op == token.NEQ && l.isNil(x.Y) && isError(l.info.TypeOf(x.X)):
		return l.variable(x.X)
	case ok && x.Op == token.LOR:
		return l.checkedError(x.X)
	}
	return nil
}

func (l *loop) walkSwitch(s *ast.SwitchStmt, p path) path {
	if s.Tag != nil {
		p = l.perform(s.Tag, p)
	}
	test := func(e ast.Expr, value bool) cause {
		if s.Tag == nil {
			return l.causeOf(e, value)
		}
		return l.comparison(s.Tag, token.EQL, e, value)
	}
	next := p
	var noneHolds cause
	var fallback *ast.CaseClause
	for _, stmt := range s.Body.List {
		clause := stmt.(*ast.CaseClause)
		if clause.List == nil {
			fallback = clause
			continue
		}
		holds := test(clause.List[0], true)
		for _, e := range clause.List[1:] {
			holds = either(holds, test(e, true))
		}
		for _, e := range clause.List {
			noneHolds = both(noneHolds, test(e, false))
		}
		next = next.joined(l.walkBranch(clause.Body, p.under(s, clause.Pos(), holds)), clause.Body)
		if leaving(clause.Body) != token.ILLEGAL {
			l.unchecked[l.checkedError(clause.List[0])] = false
		}
	}
	if fallback != nil {
		next = next.joined(l.walkBranch(fallback.Body, p.under(s, fallback.Pos(), noneHolds)), fallback.Body)
	}
	return next
}

func (l *loop) walkTypeSwitch(s *ast.TypeSwitchStmt, p path) path {
	var subject origin
	for n := range ast.Preorder(s.Assign) {
		if assertion, ok := n.(*ast.TypeAssertExpr); ok {
			subject = origin{from: l.originOf(assertion.X).from}
			break
		}
	}
	next := p
	for _, stmt := range s.Body.List {
		clause := stmt.(*ast.CaseClause)
		if v, ok := l.info.Implicits[clause].(*types.Var); ok {
			l.origins[v] = subject
		}
		c, settled := unrelated(subject.from)
		switch {
		case settled:
		case clause.List == nil || l.isNil(clause.List[0]):
			c = cause{kind: absent, about: subject}
		default:
			c = cause{kind: compared, about: subject}
		}
		next = next.joined(l.walkBranch(clause.Body, p.under(s, clause.Pos(), c)), clause.Body)
	}
	return next
}

// walkSelect knows one cause, the default beside a send on the element's own channel: that one is full.
func (l *loop) walkSelect(s *ast.SelectStmt, p path) path {
	full := cause{kind: final}
	for _, stmt := range s.Body.List {
		if send, ok := stmt.(*ast.CommClause).Comm.(*ast.SendStmt); ok && l.originOf(send.Chan).from == element {
			full = cause{kind: absent}
		}
	}
	next := p
	for _, stmt := range s.Body.List {
		clause, c := stmt.(*ast.CommClause), cause{kind: final}
		if clause.Comm == nil {
			c = full
		}
		next = next.joined(l.walkList(clause.Body, l.walk(clause.Comm, p.under(s, clause.Pos(), c))), clause.Body)
	}
	return next
}
