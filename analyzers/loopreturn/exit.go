package loopreturn

import (
	"go/ast"
	"go/token"
	"slices"
)

// The body of a loop is read backwards. Each point in it has a fate: it can go on to the next element, or it must end in
// some returns. A condition with one outcome of each sort decides those returns, and the other outcome shows what they skip.

// An exit is a return that ends a loop over a collection.
type exit struct {
	*loop
	stmt *ast.ReturnStmt
	// nested is set within an inner loop that walks no collection, such as one over an element's pages.
	nested bool
	// guard is the statement that decides it, and branch the code from there to the return.
	guard  ast.Node
	branch []ast.Stmt
	// reasons are the ways to pass the guard, and within those to get through the branch.
	reasons, within []reason
	// skipped is the work that this element would have got otherwise.
	skipped work
}

// A skip is a condition by which one element is passed over, where others get work.
type skip struct {
	guard   ast.Node
	reasons []reason
}

type fate struct {
	goesOn bool
	work   work    // on the way to the next element
	exits  []*exit // if it does not go on
}

// follow gives the fate of a list of statements, from that of what comes after it and that of a break.
func (l *loop) follow(list []ast.Stmt, after, broken fate) fate {
	for _, stmt := range slices.Backward(list) {
		switch s := stmt.(type) {
		case nil:
		case *ast.ReturnStmt:
			after = fate{exits: []*exit{{loop: l, stmt: s, within: []reason{{kind: neutral}}}}}
		case *ast.BranchStmt:
			after = map[token.Token]fate{token.CONTINUE: {goesOn: true}, token.BREAK: broken, token.FALLTHROUGH: after}[s.Tok]
		case *ast.BlockStmt:
			after = l.follow(s.List, after, broken)
		case *ast.LabeledStmt:
			after = l.follow([]ast.Stmt{s.Stmt}, after, broken)
		case *ast.IfStmt:
			yes, no := l.follow(s.Body.List, after, broken), l.follow([]ast.Stmt{s.Else}, after, broken)
			after = l.fork(s, yes, no, func(value bool) []reason { return l.reasonsOf(s.Cond, value) })
			after.work |= l.work(s.Cond)
			after = l.follow([]ast.Stmt{s.Init}, after, broken)
		case *ast.SwitchStmt:
			after = l.follow([]ast.Stmt{s.Init}, l.followClauses(s, s.Body, after), broken)
		case *ast.TypeSwitchStmt:
			after = l.followClauses(s, s.Body, after)
		case *ast.SelectStmt:
			after = l.followClauses(s, s.Body, after)
		default:
			after = l.step(stmt, after)
		}
	}
	return after
}

// step gives the fate of a plain statement or an inner loop.
func (l *loop) step(stmt ast.Stmt, after fate) fate {
	if inner, ok := stmt.(*ast.ForStmt); ok && l.newLoop(inner) == nil {
		known := len(l.exits)
		l.follow(inner.Body.List, fate{goesOn: true}, after)
		for _, e := range l.exits[known:] {
			e.nested = contains(inner, e.stmt.Pos())
		}
	}
	for _, e := range after.exits {
		e.branch = append(e.branch, stmt)
	}
	if after.goesOn && !returns(stmt) {
		l.onward = append(l.onward, stmt)
	}
	after.work |= l.work(stmt)
	return after
}

// followClauses takes a switch or a select for a chain of ifs.
func (l *loop) followClauses(owner ast.Stmt, body *ast.BlockStmt, after fate) fate {
	rest, isDefault := after, func(clause ast.Stmt) bool {
		option, isCase := clause.(*ast.CaseClause)
		return (isCase && option.List == nil) || (!isCase && clause.(*ast.CommClause).Comm == nil)
	}
	if i := slices.IndexFunc(body.List, isDefault); i >= 0 {
		rest = l.follow(statements(body.List[i]), after, after)
	}
	for _, clause := range slices.Backward(body.List) {
		if !isDefault(clause) {
			taken := l.follow(statements(clause), after, after)
			if comm, ok := clause.(*ast.CommClause); ok {
				taken.work |= l.work(comm.Comm)
			}
			rest = l.fork(clause, taken, rest, func(value bool) []reason { return l.reasonsOfClause(owner, clause, value) })
		}
	}
	return rest
}

// fork joins the fates of a condition's two outcomes.
func (l *loop) fork(guard ast.Node, yes, no fate, why func(value bool) []reason) fate {
	joined := fate{goesOn: yes.goesOn || no.goesOn}
	for i, own := range []fate{yes, no} {
		other := []fate{no, yes}[i]
		if own.goesOn {
			joined.work |= own.work
			if other.goesOn && !own.work.has(acts) && other.work&^own.work != 0 {
				l.skips = append(l.skips, skip{guard, why(i == 0)})
			}
			continue
		}
		for _, e := range own.exits {
			switch {
			case other.goesOn:
				if e.guard == nil {
					l.exits = append(l.exits, e)
				}
				e.guard, e.skipped, e.reasons = guard, e.skipped|other.work, append(e.reasons, both(why(i == 0), e.within)...)
			case !slices.Contains(other.exits, e):
				e.within, joined.exits = both(e.within, why(i == 0)), append(joined.exits, e)
			case i == 0:
				joined.exits = append(joined.exits, e)
			}
		}
	}
	return joined
}
