package loopreturn

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"
)

// A loop walks a collection forwards: a slice, an array, a map or an iterator. A channel, a text or a bare counter is none.
type loop struct {
	*function
	stmt       ast.Stmt
	body       *ast.BlockStmt
	collection ast.Expr
	index      *types.Var
	bound      map[*types.Var]origin   // the variables of range clauses
	switched   map[*types.Var]ast.Expr // those of type switches
	origins    map[ast.Expr]origin

	// ahead has the blocks that can reach the next iteration, with the work on the way there.
	// all is the whole body's, and repeats says that it can get there.
	ahead   map[*cfg.Block]work
	all     work
	repeats bool
	// sequel is the work after the loop, and final is the last return there.
	sequel work
	final  *ast.ReturnStmt
	// skips says that some condition passes over one element and goes on.
	skips bool
	// filter is the first such condition that lets only the element with a certain key through, if any.
	filter token.Pos
	// unsorted is set if the order of the elements is random, or is whatever a query without ORDER BY gave.
	unsorted bool
}

// newLoop returns nil unless stmt walks a collection.
func (f *function) newLoop(stmt ast.Stmt) *loop {
	l := &loop{function: f, stmt: stmt, bound: map[*types.Var]origin{}, switched: map[*types.Var]ast.Expr{}, origins: map[ast.Expr]origin{}}
	switch s := stmt.(type) {
	case *ast.RangeStmt:
		l.body = s.Body
		l.bindRange(s)
	case *ast.ForStmt:
		l.body = s.Body
		step, steps := s.Post.(*ast.IncDecStmt)
		if cond, bounded := s.Cond.(*ast.BinaryExpr); bounded && steps && step.Tok == token.INC {
			l.bindIndex(step.X, cond.Y)
		}
	}
	if l.collection == nil || l.holdsText() || len(l.writesOf(l.index, stmt.End())) > 0 {
		return nil
	}
	l.bindInner()
	l.followFlow()
	l.findSkips()
	l.unsorted = l.unsorted || l.isUnsortedQuery()
	return l
}

func (l *loop) bindRange(s *ast.RangeStmt) {
	key, value := origin{element: true, itself: true}, origin{element: true, itself: true}
	switch t := l.underlying(s.X).(type) {
	case *types.Slice, *types.Array, *types.Pointer:
		l.index, key = l.place(s.Key), origin{carried: true}
	case *types.Map:
		l.unsorted = true
	case *types.Signature:
		call, isCall := s.X.(*ast.CallExpr)
		l.unsorted = isCall && l.packageOf(call) == "maps"
		if s.Value != nil && isError(l.info.TypeOf(s.Value)) {
			value = origin{carried: true} // the stream's error, not the element's
		}
	case *types.Basic:
		if t.Info()&types.IsInteger != 0 {
			l.bindIndex(s.Key, s.X)
		}
		return
	default:
		return
	}
	l.collection = s.X
	l.bound[l.place(s.Key)], l.bound[l.place(s.Value)] = key, value
}

// bindIndex accepts a counter that picks the elements of some collection.
func (l *loop) bindIndex(counter, limit ast.Expr) {
	l.index = l.place(counter)
	l.bound[l.index] = origin{carried: true}
	if call, ok := limit.(*ast.CallExpr); ok {
		if l.collection = l.receiver(call); l.builtin(call) == "len" {
			l.collection = call.Args[0]
		}
	}
	for n := range ast.Preorder(l.body) {
		if index, ok := n.(*ast.IndexExpr); ok && l.collection == nil && l.picksElement(index) {
			l.collection = index.X
		}
	}
}

func (l *loop) holdsText() bool {
	switch t := l.underlying(l.collection).(type) {
	case *types.Basic:
		return true
	case *types.Slice:
		return types.Identical(t.Elem(), types.Typ[types.Byte]) || types.Identical(t.Elem(), types.Typ[types.Rune])
	}
	return false
}

// bindInner notes the variables that statements within the body bind.
func (l *loop) bindInner() {
	for n := range ast.Preorder(l.body) {
		switch n := n.(type) {
		case *ast.RangeStmt:
			l.bound[l.place(n.Key)], l.bound[l.place(n.Value)] = origin{carried: true}, origin{carried: true}
		case *ast.CaseClause:
			if v, ok := l.info.Implicits[n].(*types.Var); ok {
				l.switched[v] = switchedOn(l.owner[n].(*ast.TypeSwitchStmt))
			}
		}
	}
}

// findSkips notes the conditions by which one element is passed over, where others get work.
func (l *loop) findSkips() {
	for _, block := range l.blocks {
		if _, goesOn := l.ahead[block]; !goesOn || len(block.Succs) < 2 {
			continue
		}
		for i, next := range block.Succs {
			way := edge{block, i == 0}
			if w, goesOn := l.ahead[next]; !goesOn || w.has(acts) || l.ahead[way.other()]&^w == 0 || l.condition(way) == nil {
				continue
			}
			why := l.reasonsAt(way)[0]
			l.skips = l.skips || (why.about.element && why.kind != neutral)
			if why.differs {
				l.filter = min(cmp.Or(l.filter, way.pos()), way.pos())
			}
		}
	}
}

func switchedOn(s *ast.TypeSwitchStmt) ast.Expr {
	if assign, ok := s.Assign.(*ast.AssignStmt); ok {
		return operand(assign.Rhs[0])
	}
	return operand(s.Assign.(*ast.ExprStmt).X)
}

func (l *loop) work(n ast.Node) work { return l.workIn(n, l.function.body, l.isHandle) }

// followFlow fills ahead, all, sequel and final from the function's control flow graph.
func (l *loop) followFlow() {
	var first, next, done *cfg.Block
	for _, block := range l.blocks {
		switch {
		case block.Stmt != l.stmt:
		case block.Kind == cfg.KindRangeBody, block.Kind == cfg.KindForBody:
			first = block
		case block.Kind == cfg.KindRangeLoop, block.Kind == cfg.KindForPost:
			next = block
		case block.Kind == cfg.KindRangeDone, block.Kind == cfg.KindForDone:
			done = block
		}
	}
	inside := reachable(first, func(b *cfg.Block) bool { return b != next && b != done && contains(l.stmt, b.Stmt.Pos()) })
	own := map[*cfg.Block]work{}
	for block := range inside {
		for _, n := range block.Nodes {
			own[block] |= l.work(n)
		}
	}
	l.ahead = map[*cfg.Block]work{next: 0}
	for block := range inside {
		if inner, ok := block.Stmt.(*ast.ForStmt); ok && inner.Cond == nil && block.Kind == cfg.KindForBody {
			l.ahead[block] = own[block] // To go round an endless inner loop is to go on, too.
		}
	}
	for queue := slices.Collect(maps.Keys(l.ahead)); len(queue) > 0; queue = queue[1:] {
		for _, block := range l.preds[queue[0]] {
			old, seen := l.ahead[block]
			if w := old | own[block] | l.ahead[queue[0]]; inside[block] && (!seen || w != old) {
				l.ahead[block], queue = w, append(queue, block)
			}
		}
	}
	l.all, l.repeats = l.ahead[first]
	for block := range reachable(done, func(*cfg.Block) bool { return true }) {
		for _, n := range block.Nodes {
			if n.Pos() < l.stmt.End() {
				continue
			}
			l.sequel |= l.work(n)
			if stmt, ok := n.(*ast.ReturnStmt); ok && (l.final == nil || stmt.Pos() > l.final.Pos()) {
				l.final = stmt
			}
		}
	}
}

func reachable(from *cfg.Block, enters func(*cfg.Block) bool) map[*cfg.Block]bool {
	seen := map[*cfg.Block]bool{}
	for queue := []*cfg.Block{from}; len(queue) > 0; queue = queue[1:] {
		if block := queue[0]; block != nil && !seen[block] && enters(block) {
			seen[block], queue = true, append(queue, block.Succs...)
		}
	}
	return seen
}

// isUnsortedQuery reports whether the collection comes from a query, here or in a function of this package,
// and neither the query nor the code orders it. Any other slice may be sorted for all that one function shows.
func (l *loop) isUnsortedQuery() bool {
	source := l.collection
	if v := l.place(source); is[*ast.Ident](source) && isLocal(v, l.function.body) {
		for _, w := range l.writes[v] {
			if w.end <= l.stmt.Pos() {
				source = w.value
			}
		}
	}
	call, ok := source.(*ast.CallExpr)
	if !ok {
		return false
	}
	loader := l.bodyOf(call)
	if usesStore(l.described(call)) || l.builtin(call) == "append" {
		loader = l.function.body
	}
	return loader != nil && hasCall(loader, func(c *ast.CallExpr) bool { return usesStore(l.described(c)) }) &&
		!hasCall(loader, l.mayOrder) && !hasCall(l.function.body, l.mayOrder)
}

// ordering matches how SQL, the store libraries and the standard library ask for an order.
var ordering = regexp.MustCompile(`(?i:\border\s+by\b)|^(Order|(Set)?Sort|Asc$|Desc$|Scopes?$|Z(Rev)?Range|LRange|X(Rev)?Range)`)

func (p *pkg) mayOrder(call *ast.CallExpr) bool {
	callee, isStore := typeutil.Callee(p.info, call), usesStore(p.described(call))
	if p.packageOf(call) == "sort" || ((isStore || p.packageOf(call) == "slices") && ordering.MatchString(callee.Name())) {
		return true
	}
	text := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return !p.isContext(arg) })
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		if value := p.info.Types[arg].Value; value != nil && value.Kind() == constant.String {
			return ordering.MatchString(constant.StringVal(value))
		}
		return isStore && arg == call.Args[max(text, 0)] && types.Identical(p.info.TypeOf(arg), types.Typ[types.String]) // unseen SQL
	})
}

func hasCall(n ast.Node, accept func(*ast.CallExpr) bool) bool {
	for n := range ast.Preorder(n) {
		if call, ok := n.(*ast.CallExpr); ok && accept(call) {
			return true
		}
	}
	return false
}
