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
	if _, known := l.origins[e]; !known {
		l.origins[e] = origin{} // settles a variable that a call fills from itself
		l.origins[e] = l.trace(e)
	}
	return l.origins[e]
}

func (l *loop) trace(e ast.Expr) (o origin) {
	if l.picksElement(e) {
		return origin{element: true, itself: true}
	}
	switch e := e.(type) {
	case *ast.Ident:
		return l.variableOrigin(e)
	case *ast.SelectorExpr:
		o.carried = slices.ContainsFunc(l.writesOf(l.place(e), l.stmt.End()), func(w write) bool {
			return !isLocal(l.root(w.target), l.stmt) && !l.isElement(w.target)
		})
	case *ast.UnaryExpr:
		o.carried = e.Op == token.ARROW && !l.isElement(e.X)
	}
	ast.Inspect(e, func(n ast.Node) bool {
		if part, isExpr := n.(ast.Expr); isExpr && n != e {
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
		o.call, o.carried = call, o.carried || (l.effectsOf(call).has(stores) && !l.isElement(l.receiver(call)) && !l.canFail(call))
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
	// What the loop stores in a variable from outside of its function is a result, which the caller gets.
	isOwn := !bound && (contains(l.function.body, v.Pos()) || slices.Contains(slices.Collect(l.results.Variables()), v))
	for _, w := range slices.Backward(l.writesOf(v, id.Pos())) {
		if w.value != nil {
			o = o.with(l.originOf(w.value))
		}
		if isOwn && !w.adds && is[*ast.Ident](w.target) && contains(w.scope, id.Pos()) {
			o.itself = w.value != nil && !w.commaOK && l.originOf(w.value).itself
			return o // This write hides all before it.
		}
	}
	if !contains(l.stmt, v.Pos()) && !bound {
		o.outside, o.carried = true, o.carried || len(l.writesOf(v, l.stmt.End())) > 0
	}
	return o
}

// A write is an assignment, or the passing of an address to a call that fills it, as Scan does.
type write struct {
	target, value ast.Expr // the value is nil for a zero, and the target itself for x++
	// scope is the innermost block around it, and end is where it takes effect.
	scope ast.Node
	end   token.Pos
	// commaOK is set for the last of several results. adds is set if the old value lives on, as in x += y.
	commaOK, adds bool
}

// writesOf lists the loop's writes of v that take effect before pos.
func (l *loop) writesOf(v *types.Var, pos token.Pos) []write {
	writes := l.writes[v]
	after := func(pos token.Pos) int {
		return sort.Search(len(writes), func(i int) bool { return writes[i].end > pos })
	}
	return writes[after(min(l.body.Pos(), pos)):after(pos)]
}

// writesBy lists the writes that a node makes itself.
func (p *pkg) writesBy(n ast.Node) (writes []write) {
	assign := func(targets, values []ast.Expr, adds bool) {
		for i, target := range targets {
			w := write{target: target, end: n.End(), adds: adds, commaOK: len(values) < len(targets) && i == len(targets)-1}
			if len(values) > 0 {
				w.value = values[min(i, len(values)-1)]
			}
			if call, ok := w.value.(*ast.CallExpr); ok && p.builtin(call) == "append" {
				w.adds = p.place(call.Args[0]) == p.place(target)
			}
			if v := p.place(target); v != nil && v.Name() != "_" {
				writes = append(writes, w)
			}
		}
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		assign(n.Lhs, n.Rhs, n.Tok != token.ASSIGN && n.Tok != token.DEFINE)
	case *ast.IncDecStmt:
		assign([]ast.Expr{n.X}, []ast.Expr{n.X}, true)
	case *ast.ValueSpec:
		for i, name := range n.Names {
			assign([]ast.Expr{name}, n.Values[min(i, max(len(n.Values)-1, 0)):], false)
		}
	case *ast.CallExpr:
		for _, arg := range n.Args {
			if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND && (p.canFail(n) || p.usesStore(n)) {
				assign([]ast.Expr{address.X}, []ast.Expr{n}, false)
			}
		}
	}
	return writes
}
