package loopreturn

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/racevet/racevet/internal/catalog"
)

// isIndependent reports whether this element's state says nothing of those after it.
// Each kind of reason has an innocent reading, which the loop must rule out.
func (e *exit) isIndependent(r reason) bool {
	call := r.about.call
	if e.nested { // It is the end of one element's pages, where a success would end a retry.
		return r.kind != failed && call != nil && e.canFail(call)
	}
	isFanOut := e.isUnsorted() || e.skipped.has(spawns) || e.passesOver()
	if !isFanOut && (e.mayBeGate(r) || e.mayEndStream(r)) {
		return false
	}
	switch r.kind {
	case compared: // A cut-off. A list can be sorted by what it holds, but not by what must be fetched.
		isFetched := call != nil && e.isHandle(e.receiver(call)) && (e.canFail(call) || isFanOut)
		return e.skipped.has(acts) && (e.isUnsorted() || isFetched)
	case marked: // An end marker, among items that go to one stream.
		return e.skipped.has(apart) || e.isUnsorted() || (e.skipped.has(acts) && e.namesElement())
	case sentinel: // A chain of handlers, any of which may end it.
		return e.merges(r) || (e.isOwnFailure(call) && (isFanOut || e.skipped.has(acts)))
	case failed: // Steps in order. A function without an error result has no other way to give up on them.
		isLogged := len(e.branch) > 0
		if e.returnsError() {
			return isLogged && (isFanOut || e.isOwnFailure(call))
		}
		return isLogged && isFanOut && e.isOwnFailure(call) && e.sequel == 0
	}
	return true
}

// namesElement reports whether the way to the return logs which element it is about. An end marker has no name.
func (e *exit) namesElement() bool {
	names := func(call *ast.CallExpr) bool { return e.logs(call) && slices.ContainsFunc(call.Args, e.isElement) }
	return slices.ContainsFunc(e.branch, func(stmt ast.Stmt) bool { return has(stmt, names) })
}

// passesOver reports whether the loop already leaves some elements out for what they are, and goes on.
func (l *loop) passesOver() bool {
	return slices.ContainsFunc(l.skips, func(s skip) bool { return s.reasons[0].about.element })
}

// mayBeGate reports whether the loop only checks that every element is ready for the step that follows it.
func (e *exit) mayBeGate(r reason) bool {
	return e.sequel != 0 && !r.isFailure() && !e.skipped.has(commands) && !e.merges(r)
}

// mayEndStream reports whether an iterator's own item decides, as its last page does.
func (e *exit) mayEndStream(r reason) bool {
	return is[*types.Signature](e.underlying(e.collection)) && r.about.call == nil
}

// isOwnFailure reports whether a call fails for reasons of the element's. A shared sink that fails would fail for the rest too.
func (e *exit) isOwnFailure(call *ast.CallExpr) bool {
	switch {
	case call == nil, e.described(call).Library != nil && !e.usesStore(call):
		return false
	case e.isHandle(e.receiver(call)):
		return true
	}
	if results, isLookup := e.info.TypeOf(call).(*types.Tuple); isLookup {
		return results.At(0).Type() != types.Typ[types.Int] // and no Write
	}
	passesOn := func(s *ast.ReturnStmt) bool {
		return len(s.Results) == 1 && !e.info.Types[s.Results[0]].IsNil() && !e.makesError(s.Results[0])
	}
	return e.bodyOf(call) != nil && !has(e.bodyOf(call), passesOn)
}

// isUnsorted reports whether the elements come in random order, or from a query that neither it nor the code orders.
// Any other slice may be sorted for all that one function shows.
func (l *loop) isUnsorted() bool {
	source := l.collection
	if w := lastBefore(l.writes[l.place(source)], l.stmt.Pos()); w != nil && is[*ast.Ident](source) {
		source = w.value
	}
	call, isCall := source.(*ast.CallExpr)
	if isMap := is[*types.Map](l.underlying(l.collection)); isMap || !isCall {
		return isMap
	}
	loader := pick(l.usesStore(call) || l.builtin(call) == "append", l.function.body, l.bodyOf(call))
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
