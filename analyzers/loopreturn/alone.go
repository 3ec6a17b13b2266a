package loopreturn

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// isDecidedAlone reports whether the return hangs on this element's state, and on nothing else.
func (e *exit) isDecidedAlone(r reason) bool {
	isForeign := func(r reason) bool { return r.kind == foreign }
	return r.kind != neutral && !slices.ContainsFunc(e.reasons, isForeign) && !e.isSearch() && !e.isVerdict(r)
}

// isSearch reports whether only the element with a certain key gets as far as the guard.
// A filter that also asks for a constant, such as a status, picks a class of elements, and not one.
func (e *exit) isSearch() bool {
	wrongKey := func(r reason) bool { return r.denies && (r.kind == compared || (r.kind == marked && r.about.itself)) }
	wrongClass := func(r reason) bool { return r.kind == marked && !r.about.itself }
	return slices.ContainsFunc(e.skips, func(s skip) bool {
		return s.guard.Pos() < e.guard.Pos() && slices.ContainsFunc(s.reasons, wrongKey) && !slices.ContainsFunc(s.reasons, wrongClass)
	})
}

// isVerdict reports whether the guard tests how an attempt went, and so is a first success, a veto or a visitor's "enough".
// A call that has an error for that, or that is handed nothing to try, answers a question about the element.
//
//	if worker.Offer(job) { return }
func (e *exit) isVerdict(r reason) bool {
	call := r.about.call
	switch {
	case call == nil, r.kind != flagged && r.kind != marked, e.canFail(call):
		return false
	case !is[*types.Func](typeutil.Callee(e.info, call)) && e.receiver(call) == nil: // the caller's own function
		return true
	case r.denies && e.passesOver(): // one more filter
		return false
	}
	isOfShared := e.receiver(call) != nil && !e.isHandle(e.receiver(call)) && !e.takesContext(call)
	return isOfShared || slices.ContainsFunc(call.Args, e.isGiven)
}

// origin says what a value in the loop's body was computed from. A constant has none of the three sources.
type origin struct {
	element bool // the current element
	outside bool // something that is the same in every iteration, or the clock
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

// isGiven reports whether an argument is a value from outside the loop, other than a context.
func (l *loop) isGiven(arg ast.Expr) bool {
	return l.originOf(arg).outside && !l.isElement(arg) && !l.isContext(arg)
}

// isHandle reports whether a receiver is the element's own, and not a shared one as in db.Where(id).
func (l *loop) isHandle(e ast.Expr) bool {
	return l.isElement(e) && (!is[*ast.CallExpr](e) || l.picksElement(e))
}

func (l *loop) originOf(e ast.Expr) origin {
	if _, known := l.origins[e]; !known {
		l.origins[e] = origin{} // settles a variable that a call fills from itself
		l.origins[e] = l.trace(e)
	}
	return l.origins[e]
}

func (l *loop) originOfParts(whole ast.Node) (o origin) {
	ast.Inspect(whole, func(n ast.Node) bool {
		part, isExpr := n.(ast.Expr)
		if isExpr && n != whole {
			o = o.with(l.originOf(part))
		}
		return !isExpr || n == whole
	})
	return o
}

func (l *loop) trace(e ast.Expr) origin {
	if l.picksElement(e) {
		return origin{element: true, itself: true}
	}
	o := l.originOfParts(e)
	switch e := e.(type) {
	case *ast.Ident:
		return l.variableOrigin(e)
	case *ast.CallExpr:
		ofElement := l.isElement(l.receiver(e))
		switch {
		case l.computes(e) && !l.canFail(e):
			o.itself = len(e.Args) > 0 && l.originOf(e.Args[0]).itself
			o.outside = o.outside || (l.packageOf(e) == "time" && l.receiver(e) == nil)
		case ofElement && o.call != nil && !l.canFail(e): // a getter of what was fetched
		default:
			// A function that changes state answers by what earlier elements left there, as a budget does.
			o.call, o.carried = e, o.carried || (l.effectsOf(e).has(stores) && !ofElement && !l.canFail(e))
		}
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
	last := l.lastWrite(v, id.Pos())
	outlives := func(w write) bool {
		return !declaredIn(l.root(w.target), l.stmt) && (!v.IsField() || !l.isElement(w.target))
	}
	switch {
	case v == nil:
		return origin{}
	case v == l.index, slices.Contains(l.elements, v) && isError(v.Type()): // a stream's error is not the element's
		return origin{carried: true}
	case slices.Contains(l.elements, v):
		return origin{element: true, itself: true}
	case last != nil && (declaredIn(v, l.stmt) || (isLocal(v, l.function.body) && is[*ast.CallExpr](last.value) && !last.adds)):
		return pick(last.commaOK, origin{}.with(l.originOf(last.value)), l.originOf(last.value))
	}
	return origin{outside: !v.IsField() && !declaredIn(v, l.stmt), carried: slices.ContainsFunc(l.writesOf(v, l.stmt.End()), outlives)}
}
