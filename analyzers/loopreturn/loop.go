package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A loop walks a collection. Its fields from origins on are filled by one pass over the body.
type loop struct {
	*function
	stmt          ast.Stmt
	body          *ast.BlockStmt
	collection    ast.Expr
	unordered     bool // the order of the elements means nothing
	backward      bool // walked from the top, as a stack is
	indexedByCall bool // as in list.At(i)
	after         sequel

	origins   map[*types.Var]origin
	unchecked map[*types.Var]bool // errors that may not be nil
	merged    map[*types.Var]bool // lists and counts that add nothing when they are empty
	cursors   map[*types.Var]bool // variables that an iteration replaces, so that the order decides their value
	effects   map[ast.Node]work
	exits     []*exit
	skips     bool // another guard passes over one element and goes on
	tolerates bool // another error of one element does not end the loop
	spawns    bool // the elements' work runs concurrently
}

// newLoop returns nil unless stmt walks a collection.
func (f *function) newLoop(stmt ast.Stmt) *loop {
	l := &loop{
		function: f, stmt: stmt, body: loopBody(stmt),
		origins: map[*types.Var]origin{}, unchecked: map[*types.Var]bool{},
		merged: map[*types.Var]bool{}, cursors: map[*types.Var]bool{}, effects: map[ast.Node]work{},
	}
	switch s := stmt.(type) {
	case *ast.RangeStmt:
		l.bindRange(s)
	case *ast.ForStmt:
		l.bindCounter(s)
	}
	if l.collection == nil {
		return nil
	}
	l.markCarried()
	return l
}

func (l *loop) bind(e ast.Expr, o origin) {
	if v := l.variable(e); v != nil {
		l.origins[v] = o
	}
}

func (l *loop) bindRange(s *ast.RangeStmt) {
	key := origin{from: element, itself: true}
	value := key
	switch l.underlying(s.X).(type) {
	case *types.Slice, *types.Array, *types.Pointer:
		key = origin{from: position}
	case *types.Map:
		l.unordered = true
	case *types.Signature:
		if s.Value != nil && l.isBasic(s.Key, types.IsInteger) {
			key = origin{from: position}
		}
		if s.Value != nil && isError(l.info.TypeOf(s.Value)) {
			value = origin{from: carried} // the stream's error, not the element's
		}
	default:
		if l.isBasic(s.X, types.IsInteger) {
			l.bindIndex(s.Key, s.X)
		}
		return
	}
	l.collection = s.X
	l.bind(s.Key, key)
	l.bind(s.Value, value)
}

func (l *loop) bindCounter(s *ast.ForStmt) {
	step, steps := s.Post.(*ast.IncDecStmt)
	cond, bounded := s.Cond.(*ast.BinaryExpr)
	if steps && bounded {
		l.backward = step.Tok == token.DEC
		l.bindIndex(step.X, cond.Y)
	}
}

// bindIndex accepts a counter that picks the elements of some collection.
func (l *loop) bindIndex(counter, bound ast.Expr) {
	v := l.variable(counter)
	if v == nil {
		return
	}
	l.origins[v] = origin{from: position}
	if l.collection = l.lengthOf(bound); l.collection != nil {
		l.indexedByCall = lastName(bound) != "len"
		return
	}
	for n := range ast.Preorder(l.body) {
		if index, ok := n.(*ast.IndexExpr); ok && l.variable(index.Index) == v {
			l.collection = index.X
			return
		}
	}
}

// A guard is one outcome of a branching statement.
type guard struct {
	pos   token.Pos
	stmt  ast.Stmt // the whole if chain, switch or select
	cause cause
	outer path // the way to stmt
}

// A path is a way from the top of the body to a statement.
type path struct {
	guard    *guard // the innermost
	deeds    deeds  // what was done since that guard
	done     work   // what was done since the top
	nested   bool   // inside an inner loop
	selected bool   // for the one element that equals a key
}

func (p path) under(stmt ast.Stmt, pos token.Pos, c cause) path {
	inner := p
	inner.guard, inner.deeds = &guard{pos: pos, stmt: stmt, cause: c, outer: p}, 0
	inner.selected = p.selected || c.equal
	return inner
}

// findExits returns the returns in the body, each with the guard that decides it.
func (l *loop) findExits() []*exit {
	l.walkList(l.body.List, path{})
	ahead := newOutlooks(l)
	var decided []*exit
	for _, e := range l.exits {
		if e.decide(ahead) {
			decided = append(decided, e)
		}
	}
	return decided
}

func (l *loop) walkList(list []ast.Stmt, p path) path {
	for _, stmt := range list {
		p = l.walk(stmt, p)
	}
	return p
}

// walk visits stmt at the end of p, and returns the path to the next statement.
func (l *loop) walk(stmt ast.Stmt, p path) path {
	switch s := stmt.(type) {
	case nil:
	case *ast.BlockStmt:
		return l.walkList(s.List, p)
	case *ast.LabeledStmt:
		return l.walk(s.Stmt, p)
	case *ast.ReturnStmt:
		l.exits = append(l.exits, l.newExit(s, p))
	case *ast.IfStmt:
		return l.walkIf(s, s, p)
	case *ast.SwitchStmt:
		return l.walkSwitch(s, l.walk(s.Init, p))
	case *ast.TypeSwitchStmt:
		return l.walkTypeSwitch(s, l.walk(s.Init, p))
	case *ast.SelectStmt:
		return l.walkSelect(s, p)
	case *ast.ForStmt:
		p = l.walk(s.Init, p)
		return l.walkInner(s.Body, p)
	case *ast.RangeStmt:
		o := origin{from: l.originOf(s.X).from}
		if _, stream := l.underlying(s.X).(*types.Chan); !stream {
			o.from |= carried
		}
		l.bind(s.Key, o)
		l.bind(s.Value, o)
		l.merged[l.root(s.X)] = true
		return l.walkInner(s.Body, p)
	default:
		return l.perform(stmt, p)
	}
	return p
}

func (l *loop) walkInner(body *ast.BlockStmt, p path) path {
	inner := p
	inner.nested = true
	return p.joined(l.walkList(body.List, inner), body.List)
}

// joined adds to p what a branch did, unless the branch leaves.
func (p path) joined(branch path, list []ast.Stmt) path {
	if leaving(list) == token.ILLEGAL {
		p.deeds |= branch.deeds
		p.done |= branch.done
	}
	return p
}

// leaving returns the keyword of the return or branch that ends list, or ILLEGAL.
func leaving(list []ast.Stmt) token.Token {
	if len(list) > 0 {
		switch last := list[len(list)-1].(type) {
		case *ast.ReturnStmt:
			return token.RETURN
		case *ast.BranchStmt:
			return last.Tok
		}
	}
	return token.ILLEGAL
}
