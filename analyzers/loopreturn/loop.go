package loopreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/racevet/racevet/internal/catalog"
)

// A loop walks a collection forwards: a slice, an array, a map or an iterator. A channel, a text or a bare counter is none.
type loop struct {
	*function
	stmt       ast.Stmt
	body       *ast.BlockStmt
	collection ast.Expr
	index      *types.Var
	bound      map[*types.Var]origin // the variables of its range clause
	origins    map[ast.Expr]origin

	exits []*exit
	// all is the work of an iteration, and sequel the work after the loop, up to the return that is final.
	all, sequel work
	final       *ast.ReturnStmt
	// skips says that some condition passes over one element and goes on.
	skips bool
	// filter is the first such condition that lets only the element with a certain key through, if any.
	filter   token.Pos
	unsorted bool
}

// newLoop returns nil unless stmt walks a collection.
func (f *function) newLoop(stmt ast.Stmt) *loop {
	l := &loop{function: f, stmt: stmt, bound: map[*types.Var]origin{}, origins: map[ast.Expr]origin{}}
	switch s := stmt.(type) {
	case *ast.RangeStmt:
		l.body, l.collection = s.Body, s.X
		key, value := origin{element: true, itself: true}, origin{element: true, itself: true}
		switch f.underlying(s.X).(type) {
		case *types.Slice, *types.Array, *types.Pointer:
			l.index = f.place(s.Key)
		case *types.Basic:
			l.index, l.collection = f.place(s.Key), f.counted(s.X)
		case *types.Chan:
			return nil
		}
		if s.Value != nil && isError(f.info.TypeOf(s.Value)) {
			value = origin{carried: true} // a stream's error, not the element's
		}
		l.bound[f.place(s.Key)], l.bound[f.place(s.Value)] = key, value
	case *ast.ForStmt:
		step, steps := s.Post.(*ast.IncDecStmt)
		if cond, bounded := s.Cond.(*ast.BinaryExpr); bounded && steps && step.Tok == token.INC {
			l.body, l.index, l.collection = s.Body, f.place(step.X), f.counted(cond.Y)
		}
	}
	if l.collection == nil || f.isText(l.collection) || len(l.writesOf(l.index, stmt.End())) > 0 {
		return nil
	}
	l.bound[l.index] = origin{carried: true}
	return l
}

// counted gives x for len(x) or x.Len(), and otherwise nil.
func (p *pkg) counted(limit ast.Expr) ast.Expr {
	call, isCall := limit.(*ast.CallExpr)
	switch {
	case !isCall || p.isText(limit):
		return nil
	case p.builtin(call) == "len":
		return call.Args[0]
	}
	return p.receiver(call)
}

func (p *pkg) isText(e ast.Expr) bool {
	return types.ConvertibleTo(p.info.TypeOf(e), types.Typ[types.String]) && !p.isBasic(e, types.IsInteger)
}

// findSequel goes on from the loop, through the statements around it, to the return that ends a complete run.
// A worker has none, and its return is meant to end more than one pass.
func (l *loop) findSequel(around []ast.Node) {
	for _, outer := range slices.Backward(around) {
		isBreak := func(s *ast.BranchStmt) bool { return s.Tok == token.BREAK }
		if worker, ok := outer.(*ast.ForStmt); ok && worker.Cond == nil && !has(worker, isBreak) {
			return
		}
		for _, stmt := range statements(outer) {
			if stmt.Pos() < l.stmt.End() {
				continue
			}
			l.sequel |= l.work(stmt)
			if l.final, _ = stmt.(*ast.ReturnStmt); l.final != nil {
				return
			}
		}
	}
	if l.results.Len() == 0 {
		l.final = &ast.ReturnStmt{}
	}
}

func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

// isUnsorted reports whether the elements come in random order, or from a query that neither it nor the code orders.
// Any other slice may be sorted for all that one function shows.
func (l *loop) isUnsorted() bool {
	source := l.collection
	for _, w := range l.writes[l.place(source)] {
		if w.end <= l.stmt.Pos() && is[*ast.Ident](l.collection) {
			source = w.value
		}
	}
	call, isCall := source.(*ast.CallExpr)
	if isMap := is[*types.Map](l.underlying(l.collection)); isMap || !isCall || l.packageOf(call) == "maps" {
		return isMap || (isCall && source == l.collection)
	}
	loader := l.bodyOf(call)
	if l.usesStore(call) || l.builtin(call) == "append" {
		loader = l.function.body
	}
	return loader != nil && has(loader, l.usesStore) && !has(loader, l.mayOrder) && !has(l.function.body, l.mayOrder)
}

// mayOrder reports whether a call sorts, asks a store for an order, or runs SQL that is not in sight.
func (p *pkg) mayOrder(call *ast.CallExpr) bool {
	if callee := typeutil.Callee(p.info, call); callee != nil && catalog.Orders(p.packageOf(call), callee.Name()) {
		return true
	}
	first := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return !p.isContext(arg) })
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		if value := p.info.Types[arg].Value; value != nil && value.Kind() == constant.String {
			return catalog.HasOrderBy(constant.StringVal(value))
		}
		return p.usesStore(call) && arg == call.Args[max(first, 0)] && p.isBasic(arg, types.IsString)
	})
}
