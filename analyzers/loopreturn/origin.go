package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
)

// sources is the set of things that a value is computed from. The empty set is a value that the loop does not change.
type sources uint8

const (
	element  sources = 1 << iota // the current element
	position                     // its index
	carried                      // an earlier iteration, or an element of an inner collection
)

// An origin says where a value comes from.
type origin struct {
	from   sources
	itself bool          // it is the element, not something about it
	call   *ast.CallExpr // the call that fetched it
	// For a boolean variable, what each of its values says.
	whenTrue, whenFalse *cause
}

func (l *loop) originOf(e ast.Expr) origin {
	switch x := ast.Unparen(e).(type) {
	case *ast.Ident:
		return l.origins[l.variable(x)]
	case *ast.SelectorExpr:
		base := l.originOf(x.X)
		if base.from&element == 0 {
			base.from |= l.originOf(x.Sel).from
		}
		return origin{from: base.from, call: base.call}
	case *ast.IndexExpr:
		base, index := l.originOf(x.X), l.originOf(x.Index)
		if index.from == position {
			return origin{from: base.from | element, itself: base.from == 0}
		}
		return origin{from: base.from | index.from, call: base.call}
	case *ast.CallExpr:
		return l.originOfCall(x)
	case *ast.BinaryExpr:
		if from := l.sourcesIn(x); from != position {
			return origin{from: from}
		}
		return origin{from: carried} // a neighbour's index
	case *ast.UnaryExpr:
		if x.Op == token.AND {
			return l.originOf(x.X)
		}
	}
	return origin{from: l.sourcesIn(e)}
}

func (l *loop) originOfCall(call *ast.CallExpr) origin {
	callee := l.originOf(call.Fun)
	o := origin{from: callee.from, call: call}
	var first origin
	for i, arg := range call.Args {
		a := l.originOf(arg)
		if a.from == position && l.indexedByCall && l.builtin(call) == "" {
			a.from = element
		}
		if i == 0 {
			first = a
		}
		o.from |= a.from
	}
	switch {
	case l.roleOf(call) == computes:
		o.call, o.itself = first.call, first.itself && len(call.Args) == 1
	case callee.from&element == 0 && drawWords.starts(calleeName(call)) && l.receiver(call) != nil:
		o.from |= carried // draws on a supply that all elements share
	case callee.call != nil && len(call.Args) == 0:
		o.call = callee.call
	}
	return o
}

// sourcesIn unites the sources of the expressions directly under n.
func (l *loop) sourcesIn(n ast.Node) sources {
	var from sources
	ast.Inspect(n, func(child ast.Node) bool {
		if e, ok := child.(ast.Expr); ok && child != n {
			from |= l.originOf(e).from
			return false
		}
		return true
	})
	return from
}

// markCarried notes the outer variables and fields that the body changes: until an iteration
// sets one afresh, it holds what the one before left there.
func (l *loop) markCarried() {
	mark := func(target ast.Expr) {
		if declaredIn(l.root(target), l.stmt) {
			return
		}
		switch x := ast.Unparen(target).(type) {
		case *ast.SelectorExpr:
			target = x.Sel
		case *ast.StarExpr:
			target = x.X
		}
		if v := l.variable(target); v != nil && l.origins[v].from == 0 {
			l.origins[v] = origin{from: carried}
		}
	}
	for n := range ast.Preorder(l.body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				mark(target)
			}
		case *ast.IncDecStmt:
			mark(n.X)
		}
	}
}

// assign records where the targets' new values come from.
func (l *loop) assign(targets, values []ast.Expr, keepsOld bool) {
	if len(values) == 0 {
		return
	}
	fresh := make([]origin, len(targets))
	for i, target := range targets {
		value := values[min(i, len(values)-1)]
		o := l.originOf(value)
		if l.isBasic(target, types.IsBoolean) {
			o.whenTrue, o.whenFalse = l.meanings(value, len(values) < len(targets))
		}
		fresh[i] = o
	}
	for i, target := range targets {
		v := l.variable(target)
		if v == nil {
			if part := l.root(target); declaredIn(part, l.body) && l.origins[part].from == 0 {
				l.origins[part] = origin{from: fresh[i].from}
			}
			continue
		}
		if old := l.origins[v]; keepsOld {
			fresh[i] = origin{from: fresh[i].from | old.from}
		}
		l.origins[v] = fresh[i]
		if isError(v.Type()) {
			l.unchecked[v] = !l.isNil(values[min(i, len(values)-1)])
		}
	}
}

// fill records the variables that a call sets through a pointer.
func (l *loop) fill(call *ast.CallExpr) {
	var filled []*types.Var
	for _, arg := range call.Args {
		if addr, ok := arg.(*ast.UnaryExpr); ok && addr.Op == token.AND {
			arg = addr.X
		} else if _, ok := l.underlying(arg).(*types.Pointer); !ok {
			continue
		}
		if v := l.variable(arg); declaredIn(v, l.body) && l.origins[v].from == 0 {
			filled = append(filled, v)
		}
	}
	if len(filled) > 0 {
		o := l.originOf(call)
		for _, v := range filled {
			l.origins[v] = o
		}
	}
}
