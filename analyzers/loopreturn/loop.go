package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A loop walks a collection forwards: a slice, an array, a map or an iterator. A channel or a bare counter is none.
type loop struct {
	*function
	stmt       ast.Stmt
	body       *ast.BlockStmt
	collection ast.Expr
	origins    map[ast.Expr]origin
	// index holds the position, and elements what the range clause takes from the collection.
	index    *types.Var
	elements []*types.Var

	// sequel is the work after the loop, up to final, the return that ends a complete run.
	sequel work
	final  *ast.ReturnStmt

	exits []*exit
	// onward lists the statements from which an iteration can go on to the next, and skips the ways to pass over an element.
	onward []ast.Stmt
	skips  []skip
}

// exitsIn lists the returns that cut a loop short, in source order.
func (p *pkg) exitsIn(decl ast.Decl) (exits []*exit) {
	ast.PreorderStack(decl, nil, func(n ast.Node, around []ast.Node) bool {
		if isLoop := is[*ast.RangeStmt](n) || is[*ast.ForStmt](n); !isLoop || !returns(n) {
			return true
		}
		if l := p.functionAround(around).newLoop(n.(ast.Stmt)); l != nil && l.findSequel(around) {
			l.follow(l.body.List, fate{goesOn: true}, fate{})
			exits = append(exits, l.exits...)
		}
		return true
	})
	slices.SortFunc(exits, func(a, b *exit) int { return int(a.stmt.Pos() - b.stmt.Pos()) })
	return exits
}

// newLoop returns nil unless stmt walks a collection.
func (f *function) newLoop(stmt ast.Stmt) *loop {
	l := &loop{function: f, stmt: stmt, origins: map[ast.Expr]origin{}}
	switch s := stmt.(type) {
	case *ast.RangeStmt:
		l.body, l.collection, l.elements = s.Body, s.X, []*types.Var{f.place(s.Key), f.place(s.Value)}
		switch f.underlying(s.X).(type) {
		case *types.Slice, *types.Array, *types.Pointer:
			l.index = f.place(s.Key)
		case *types.Basic:
			l.index, l.collection = f.place(s.Key), f.counted(s.X)
		case *types.Chan:
			return nil
		}
	case *ast.ForStmt:
		step, steps := s.Post.(*ast.IncDecStmt)
		if cond, bounded := s.Cond.(*ast.BinaryExpr); bounded && steps {
			l.body, l.index, l.collection = s.Body, f.place(step.X), f.counted(cond.Y)
		}
	}
	return pick(l.collection != nil, l, nil)
}

// counted gives x for len(x) or x.Len(), and otherwise nil.
func (p *pkg) counted(limit ast.Expr) ast.Expr {
	if call, ok := limit.(*ast.CallExpr); ok && p.builtin(call) == "len" {
		return call.Args[0]
	} else if ok {
		return p.receiver(call)
	}
	return nil
}

func returns(n ast.Node) bool { return has(n, func(*ast.ReturnStmt) bool { return true }) }

// findSequel goes on from the loop, through the statements around it, to the return that ends a complete run.
// A worker has none, and its return is meant to end more than one pass.
func (l *loop) findSequel(around []ast.Node) bool {
	isBreak := func(s *ast.BranchStmt) bool { return s.Tok == token.BREAK }
	for _, outer := range slices.Backward(around[slices.Index(around, ast.Node(l.function.body)):]) {
		if worker, ok := outer.(*ast.ForStmt); ok && worker.Cond == nil && !has(worker, isBreak) {
			return false
		}
		for _, stmt := range statements(outer) {
			if stmt.Pos() < l.stmt.End() {
				continue
			}
			l.sequel |= l.work(stmt)
			if l.final, _ = stmt.(*ast.ReturnStmt); l.final != nil {
				return true
			}
		}
	}
	l.final = &ast.ReturnStmt{}
	return l.results.Len() == 0
}
