package loopreturn

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"
)

// An exit is a return that ends a loop over a collection.
type exit struct {
	*loop
	stmt  *ast.ReturnStmt
	block *cfg.Block
	// nested is set within an inner loop that walks no collection, such as one over an element's pages.
	nested bool
	// guards are the conditions that decide it: their other outcomes reach the next iteration.
	guards []edge
	// branch is the code between them and the return.
	branch  []ast.Node
	reasons []reason
	// skipped is the work that this element would have got otherwise.
	skipped work

	// blamed is the reason that makes it a fault. mixed says that it has others, which are not.
	blamed reason
	mixed  bool
	// tidies says that the branch releases something, so that continue alone is no cure.
	tidies bool
}

// newExit returns nil unless the block's return, inside the loops around, ends one over a collection and need not.
func (f *function) newExit(block *cfg.Block, around []ast.Stmt, loops map[ast.Stmt]*loop) *exit {
	e := &exit{stmt: block.Return(), block: block}
	for _, stmt := range around {
		if _, known := loops[stmt]; !known {
			loops[stmt] = f.newLoop(stmt)
		}
		if e.nested = loops[stmt] == nil; !e.nested {
			e.loop = loops[stmt]
		}
	}
	// With no return after the outermost loop, this is a worker, and its return is meant to end more than one pass.
	if e.loop == nil || !e.repeats || e.final == nil || e.final.Pos() < around[0].End() {
		return nil
	}
	e.findGuards()
	if len(e.guards) == 0 {
		return nil
	}
	return e
}

// findGuards walks back from the return to the last conditions at which the loop could have gone on.
func (e *exit) findGuards() {
	inner := []reason{{kind: neutral}}
	seen := map[*cfg.Block]bool{e.block: true}
	for queue := []*cfg.Block{e.block}; len(queue) > 0; queue = queue[1:] {
		block := queue[0]
		e.branch = append(e.branch, block.Nodes...)
		for _, from := range e.preds[block] {
			way := edge{from, from.Succs[0] == block}
			switch _, goesOn := e.ahead[from]; {
			case goesOn && len(from.Succs) == 2:
				e.guards, e.skipped = append(e.guards, way), e.skipped|e.ahead[way.other()]
				e.reasons = append(e.reasons, e.reasonsAt(way)...)
			case !seen[from]:
				seen[from], queue = true, append(queue, from)
				if len(from.Succs) == 2 && !seen[way.other()] {
					inner = both(inner, e.reasonsAt(way))
				}
			}
		}
	}
	e.reasons = both(e.reasons, inner)
}

// isFault asks the four questions of each reason for the exit.
func (e *exit) isFault() bool {
	isSearch := e.filter.IsValid() && e.filter < e.guards[0].pos()
	if isSearch || slices.ContainsFunc(e.reasons, func(r reason) bool { return r.kind == stop }) { // question 2
		return false
	}
	found := false
	for _, r := range e.reasons {
		if e.skipsWork(r) && e.isSlip(r) && e.isQuiet(r) {
			e.blamed, found = r, true
		} else {
			e.mixed = true
		}
	}
	return found
}

// skipsWork answers question 3: do the later elements lose more than a check?
func (e *exit) skipsWork(r reason) bool {
	switch {
	case e.nested, e.skipped.has(acts | stores), e.merges(r), is[*ast.CommClause](e.guards[0].branching()):
		return true
	case e.skipped.has(gathers):
		return e.sequel == 0 && e.skips && e.returnsTotal()
	}
	// The work came first, and the guard looks at how it went.
	if r.about.call == nil || !e.canFail(r.about.call) {
		return false
	}
	return r.kind == failed || r.kind == sentinel || (r.kind == empty && e.sequel == 0 && e.all.has(leaves))
}

// merges reports whether the loop goes on to add up the list that is empty, so that going on would have done no harm.
func (e *exit) merges(r reason) bool {
	if r.kind != empty || r.subject == nil || !e.skipped.has(gathers|stores) {
		return false
	}
	for n := range ast.Preorder(e.body) {
		call, isCall := n.(*ast.CallExpr)
		inner, isRange := n.(*ast.RangeStmt)
		isSpread := isCall && call.Ellipsis.IsValid() && e.root(call.Args[len(call.Args)-1]) == r.subject
		if isSpread || (isRange && e.root(inner.X) == r.subject) {
			return true
		}
	}
	return false
}

// isSlip answers question 4. Each kind of reason has an innocent reading, which the loop must rule out.
func (e *exit) isSlip(r reason) bool {
	if e.nested { // the end of one element's pages, where a success would end a retry
		return r.kind != failed && r.kind < present && r.about.call != nil && e.canFail(r.about.call)
	}
	independent := e.unsorted || e.all.has(spawns) || e.skips
	mayBeStream := is[*types.Signature](e.underlying(e.collection)) && !e.all.has(onElement) // which ends with an empty page
	if !independent && (mayBeStream || e.isGate(r)) {
		return false
	}
	isNoted := slices.ContainsFunc(e.branch, func(n ast.Node) bool { return is[*ast.ExprStmt](n) || is[*ast.AssignStmt](n) })
	switch r.kind {
	case empty, absent:
		return true
	case flagged:
		return e.isQuestion(r)
	case present, marker:
		return (e.skipped.has(leaves|onElement) || e.unsorted) && e.isQuestion(r)
	case compared: // A list can be sorted by what it holds, but not by what must be fetched.
		isFetched := r.about.call != nil && e.isHandle(e.receiver(r.about.call)) && (e.canFail(r.about.call) || independent)
		return e.skipped.has(acts) && (e.unsorted || isFetched)
	case sentinel: // With nothing else to it, the loop is a chain of handlers, any of which may end it.
		return e.isOwnFailure(r.about.call) && (e.skipped.has(acts) || independent || isNoted)
	case failed: // A function without an error result has no other way to give up.
		if e.returnsError() {
			return isNoted && (e.isOwnFailure(r.about.call) || independent)
		}
		return isNoted && e.sequel == 0 && independent && e.isOwnFailure(r.about.call)
	}
	return false
}

// isGate reports whether the loop only checks that every element is ready for the step that follows it.
func (e *exit) isGate(r reason) bool {
	isAboutWork := r.kind == failed || r.kind == sentinel
	return e.sequel != 0 && !isAboutWork && !e.skipped.has(commands) && !e.merges(r)
}

// isQuestion reports whether the call that gave the tested value asked about the element. The other sort of call tries
// something and says how that went, so that a return is a first success, a veto or a visitor's verdict.
func (e *exit) isQuestion(r reason) bool {
	call := r.about.call
	if call == nil || (r.kind == flagged && !is[*types.Basic](e.firstResult(call).Underlying())) {
		return true // It is a property of the element, or of what was fetched for it.
	}
	if !is[*types.Func](typeutil.Callee(e.info, call)) && e.receiver(call) == nil {
		return false
	}
	if payload := e.payload(call); len(payload) > 0 {
		// After an attempt with the payload, there would be no need to hand it over again.
		return (e.skips && !r.affirms) || (e.skipped.has(canFail) && e.givesAgain(payload))
	}
	if e.isHandle(e.receiver(call)) {
		return true
	}
	isLookup := e.canFail(call) || e.takesContext(call) || e.receiver(call) == nil
	return (isLookup && e.skipped.has(canFail|leaves)) || (e.skips && !r.affirms)
}

// givesAgain reports whether a call that can fail, after the return, is given the element and part of the payload.
func (e *exit) givesAgain(payload []*types.Var) bool {
	return hasCall(e.body, func(call *ast.CallExpr) bool {
		isAgain := slices.ContainsFunc(e.payload(call), func(v *types.Var) bool { return slices.Contains(payload, v) })
		return call.Pos() > e.stmt.Pos() && e.canFail(call) && e.isElement(call) && isAgain
	})
}

// isOwnFailure reports whether a call fails for reasons of the element's. A shared sink that fails would fail for the rest too.
func (e *exit) isOwnFailure(call *ast.CallExpr) bool {
	if call == nil || (e.described(call).Library != nil && !usesStore(e.described(call))) {
		return false
	}
	if e.isHandle(e.receiver(call)) {
		return true
	}
	if found := e.firstResult(call); !isError(found) {
		return found != types.Typ[types.Int] // a lookup, and not a Write
	}
	body := e.bodyOf(call)
	if body == nil {
		return false
	}
	for n := range ast.Preorder(body) {
		stmt, ok := n.(*ast.ReturnStmt)
		if ok && len(stmt.Results) == 1 && !e.info.Types[stmt.Results[0]].IsNil() && !e.makesError(stmt.Results[0]) {
			return false // It passes another's error on.
		}
	}
	return true
}
