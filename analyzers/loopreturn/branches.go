package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
)

// An arm is what an if statement runs when its condition has the value.
type arm struct {
	value bool
	list  []ast.Stmt
}

func (a arm) leaves() bool { return leaving(a.list) != token.ILLEGAL }

// armsOf gives both arms, one that leaves first. Nothing after it depends on which way round the condition is written.
func armsOf(s *ast.IfStmt) [2]arm {
	first, second := arm{true, unwrapped(s.Body)}, arm{false, unwrapped(s.Else)}
	if second.leaves() && !first.leaves() {
		return [2]arm{second, first}
	}
	return [2]arm{first, second}
}

// unwrapped lists the statements inside any braces around stmt.
func unwrapped(stmt ast.Stmt) []ast.Stmt {
	switch s := stmt.(type) {
	case nil:
		return nil
	case *ast.BlockStmt:
		if len(s.List) == 1 {
			return unwrapped(s.List[0])
		}
		return s.List
	}
	return []ast.Stmt{stmt}
}

// link returns the if statement that is all of the arm, as after an else, or nil.
func (a arm) link() *ast.IfStmt {
	if len(a.list) != 1 {
		return nil
	}
	s, _ := a.list[0].(*ast.IfStmt)
	return s
}

// walkIf visits one link of the if-else chain that starts at chain.
func (l *loop) walkIf(chain, s *ast.IfStmt, p path) path {
	p = l.perform(s.Cond, l.walk(s.Init, p))
	arms := armsOf(s)
	var paths [2]path
	for i, a := range arms {
		paths[i] = p.under(chain, s.Pos(), l.causeOf(s.Cond, a.value))
	}
	for i, a := range arms {
		other, checked := arms[1-i], l.checkedError(s.Cond, a.value)
		wasUnchecked := l.unchecked[checked]
		l.unchecked[checked] = false
		if link := a.link(); link != nil && len(other.list) > 0 {
			p = p.joined(l.walkIf(chain, link, paths[i]), nil)
		} else if len(a.list) > 0 {
			p = p.joined(l.walkBranch(a.list, paths[i]), a.list)
		}
		if a.leaves() || !other.leaves() {
			l.unchecked[checked] = wasUnchecked
		}
	}
	if leaving(arms[0].list) == token.CONTINUE && len(arms[1].list) == 0 {
		return paths[1]
	}
	return p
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

// checkedError returns the error that is nil wherever cond has the value.
func (l *loop) checkedError(cond ast.Expr, value bool) *types.Var {
	cond, value = withoutNot(cond, value)
	x, ok := cond.(*ast.BinaryExpr)
	switch {
	case !ok:
	case l.isNil(x.Y) && isError(l.info.TypeOf(x.X)) && (x.Op == token.EQL) == value:
		return l.variable(x.X)
	case x.Op == token.LOR && !value, x.Op == token.LAND && value:
		return l.checkedError(x.X, value)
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
			l.unchecked[l.checkedError(clause.List[0], false)] = false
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
