package loopreturn

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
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

	// blamed is the reason that makes it a fault. mixed says that it has others, which are not.
	blamed reason
	mixed  bool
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
		pages := l.follow(inner.Body.List, fate{goesOn: true}, after)
		for _, e := range l.exits[known:] {
			e.nested = e.nested || contains(inner, e.stmt.Pos())
		}
		after.goesOn = after.goesOn || (inner.Cond == nil && pages.goesOn)
	}
	ends := func(call *ast.CallExpr) bool {
		return l.builtin(call) == "panic" || l.described(call).Action == catalog.Exit
	}
	if is[*ast.ExprStmt](stmt) && has(stmt, ends) {
		return fate{}
	}
	for _, e := range after.exits {
		e.branch = append(e.branch, stmt)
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
				l.noteSkip(guard, why(i == 0))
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

// noteSkip records a condition by which one element is passed over, where others get work.
func (l *loop) noteSkip(guard ast.Node, reasons []reason) {
	l.skips = l.skips || (reasons[0].about.element && reasons[0].kind != neutral)
	// What also asks for a certain constant, such as a status, picks a class of elements, and not the one with a key.
	picksClass := func(r reason) bool { return r.kind == marker && !r.differs }
	if reasons[0].differs && !slices.ContainsFunc(reasons, picksClass) {
		l.filter = min(cmp.Or(l.filter, guard.Pos()), guard.Pos())
	}
}
