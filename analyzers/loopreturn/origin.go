package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
)

// origin says what a value in the loop's body was computed from. A constant has none of the three sources.
type origin struct {
	element bool // the current element
	outside bool // something that is the same in every iteration
	carried bool // something that another iteration wrote, or the element's position
	// itself is set for the element as a whole.
	itself bool
	// call is the nearest call on the way that is more than a computation.
	call *ast.CallExpr
}

func (o origin) with(other origin) origin {
	if o.call == nil {
		o.call = other.call
	}
	return origin{o.element || other.element, o.outside || other.outside, o.carried || other.carried, false, o.call}
}

func (l *loop) isElement(e ast.Expr) bool { return e != nil && l.originOf(e).element }

// isHandle reports whether a receiver is the element's own, and not a shared one as in db.Where(id).
func (l *loop) isHandle(e ast.Expr) bool {
	return l.isElement(e) && (!is[*ast.CallExpr](e) || l.picksElement(e))
}

func (l *loop) originOf(e ast.Expr) origin {
	o, known := l.origins[e]
	if !known {
		l.origins[e] = origin{} // settles a variable that a call fills from itself
		o = l.trace(e)
		l.origins[e] = o
	}
	return o
}

func (l *loop) trace(e ast.Expr) origin {
	if l.picksElement(e) {
		return origin{element: true, itself: true}
	}
	var o origin
	switch e := e.(type) {
	case *ast.Ident:
		return l.variableOrigin(e)
	case *ast.ParenExpr:
		return l.originOf(e.X)
	case *ast.SelectorExpr:
		if l.info.Selections[e] == nil {
			return l.variableOrigin(e.Sel)
		}
		o = o.with(l.originOf(e.X))
		o.carried = o.carried || slices.ContainsFunc(l.writesOf(l.place(e), l.stmt.End()), func(w write) bool {
			return !isLocal(l.root(w.target), l.stmt) && !l.isElement(w.target)
		})
		return o
	case *ast.UnaryExpr:
		o.carried = e.Op == token.ARROW && !l.isElement(e.X)
	}
	ast.Inspect(e, func(n ast.Node) bool {
		part, isExpr := n.(ast.Expr)
		if isExpr && n != e {
			o = o.with(l.originOf(part))
		}
		return n == e
	})
	call, isCall := e.(*ast.CallExpr)
	switch {
	case !isCall:
	case l.computes(call):
		o.itself = len(call.Args) > 0 && l.originOf(call.Args[0]).itself && l.bodyOf(call) == nil
	case o.call != nil && l.canFail(o.call) && !l.canFail(call) && l.isElement(l.receiver(call)): // a getter of what was fetched
	default:
		// A function that changes state answers by what earlier elements left there, as a budget does.
		effects, _ := l.effectsOf(call)
		o.call, o.carried = call, o.carried || (effects.has(stores) && !l.isElement(l.receiver(call)) && !l.canFail(call))
	}
	return o
}

// picksElement recognizes list[i] and list.At(i).
func (l *loop) picksElement(e ast.Expr) bool {
	isIndex := func(e ast.Expr) bool { return l.index != nil && is[*ast.Ident](e) && l.place(e) == l.index }
	switch e := e.(type) {
	case *ast.IndexExpr:
		return isIndex(e.Index)
	case *ast.CallExpr:
		return len(e.Args) == 1 && isIndex(e.Args[0]) && l.receiver(e) != nil && l.place(l.receiver(e)) == l.place(l.collection)
	}
	return false
}

func (l *loop) variableOrigin(id *ast.Ident) origin {
	v := l.place(id)
	if v == nil || v.IsField() {
		return origin{}
	}
	o, bound := l.bound[v]
	if symbol, ok := l.switched[v]; ok {
		return l.originOf(symbol)
	}
	for _, w := range slices.Backward(l.writesOf(v, id.Pos())) {
		if w.value != nil {
			o = o.with(l.originOf(w.value))
		}
		if !w.adds && is[*ast.Ident](w.target) && contains(w.scope, id.Pos()) && !bound {
			o.itself = w.value != nil && !w.commaOK && l.originOf(w.value).itself
			return o // This write hides all before it.
		}
	}
	if !contains(l.stmt, v.Pos()) && !bound {
		o.outside, o.carried = true, o.carried || len(l.writesOf(v, l.stmt.End())) > 0
	}
	return o
}

// writesOf lists the loop's writes of v that take effect before pos.
func (l *loop) writesOf(v *types.Var, pos token.Pos) []write {
	writes := l.writes[v]
	after := func(pos token.Pos) int {
		return sort.Search(len(writes), func(i int) bool { return writes[i].end > pos })
	}
	return writes[after(min(l.body.Pos(), pos)):after(pos)]
}

// definition returns the write that gave a variable the value that it has at id, if only one can have.
func (l *loop) definition(e ast.Expr) (write, bool) {
	earlier := l.writesOf(l.place(e), e.Pos())
	if !is[*ast.Ident](e) || len(earlier) == 0 {
		return write{}, false
	}
	last := earlier[len(earlier)-1]
	return last, last.value != nil && !last.adds && contains(last.scope, e.Pos())
}
