package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// isFault asks the four questions of each reason for the exit.
func (e *exit) isFault() (found bool) {
	isSearch := e.filter.IsValid() && e.filter < e.guard.Pos()
	if isSearch || slices.ContainsFunc(e.reasons, func(r reason) bool { return r.kind == stop }) { // question 2
		return false
	}
	for _, r := range e.reasons {
		if e.skipsWork(r) && e.isSlip(r) && e.isQuiet(r) {
			e.blamed, found = r, true
		} else {
			e.mixed = true
		}
	}
	return found
}

// isQuiet answers question 1.
func (e *exit) isQuiet(r reason) bool {
	return e.looksFinal(r) && !slices.ContainsFunc(e.branch, e.tells) && !e.mayHaveAnswered(r.about.call)
}

// mayHaveAnswered reports whether the call that the guard asks is lent the response, and has no other way to give its reason.
//
//	if !mayEdit(w, page) { return }
func (e *exit) mayHaveAnswered(call *ast.CallExpr) bool {
	if call == nil || e.canFail(call) || (e.bodyOf(call) != nil && !e.effectsOf(call).has(acts)) {
		return false
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !e.isElement(arg) && responds(e.info.TypeOf(arg)) })
}

// looksFinal answers question 1 for the results: are they those that the return after the loop gives on success?
func (e *exit) looksFinal(r reason) bool {
	for i := range e.results.Len() {
		value, v := e.result(e.stmt, i)
		usual, usualVar := e.result(e.final, i)
		switch {
		case isError(e.results.At(i).Type()):
			if e.makesError(usual) || (!e.info.Types[value].IsNil() && !e.isNil(v, r)) {
				return false
			}
		case v != nil && v == usualVar:
			if slices.ContainsFunc(e.writes[v], func(w write) bool { return w.end > e.loop.stmt.Pos() && !e.accumulates(w) }) {
				return false // It says how far the loop got.
			}
		case e.info.Types[value].IsNil() && usualVar != nil && e.merges(r):
		case value == nil || usual == nil || types.ExprString(value) != types.ExprString(usual) || types.ExprString(value) == "false":
			return false
		}
	}
	return true
}

// result gives a return's i-th result, and the variable that it is, if any. A bare return has only the variable.
func (f *function) result(stmt *ast.ReturnStmt, i int) (ast.Expr, *types.Var) {
	if len(stmt.Results) == 0 {
		return nil, f.results.At(i)
	}
	value := stmt.Results[min(i, len(stmt.Results)-1)]
	return value, pick(is[*ast.Ident](value), f.place(value), nil)
}

func (e *exit) accumulates(w write) bool {
	return contains(e.loop.stmt, w.end) && (w.adds || !is[*ast.Ident](w.target))
}

// isNil reports whether an error variable is nil at the return, when r is the reason for it:
// it has been compared since its last write, and is not what leads here.
func (e *exit) isNil(v *types.Var, r reason) bool {
	written := token.NoPos
	for _, w := range e.writes[v] {
		if w.end < e.stmt.Pos() && w.value != nil {
			written = w.end
		}
	}
	isTest := func(test *ast.BinaryExpr) bool {
		return test.Pos() >= written && test.Pos() < e.stmt.Pos() && e.place(test.X) == v
	}
	return v != r.subject && isLocal(v, e.function.body) && (written == token.NoPos || has(e.function.body, isTest))
}

// tells answers question 1 for a statement of the branch: could anyone take it for an outcome?
// It may log, count, unlock, and report on this element in the way that the loop does on the others.
func (e *exit) tells(stmt ast.Stmt) bool {
	isSeen := func(w write) bool {
		return !isLocal(e.root(w.target), e.function.body) || !is[*ast.Ident](w.target)
	}
	switch s := stmt.(type) {
	case *ast.IncDecStmt:
		return false
	case *ast.SendStmt:
		isUsual := func(other *ast.SendStmt) bool { return e.isAhead(other) && e.place(other.Chan) == e.place(s.Chan) }
		return e.isElement(s.Chan) || isError(e.info.TypeOf(s.Value)) || !has(e.body, isUsual)
	case *ast.ExprStmt:
		call, isCall := s.X.(*ast.CallExpr)
		return !isCall || (e.work(s) != 0 && !e.isRoutine(call))
	}
	return slices.ContainsFunc(e.writesBy(stmt), isSeen) || e.work(stmt).has(acts)
}

// isRoutine reports whether a call in the branch is one that the loop also makes, or is to the same reporter, when it goes on.
func (e *exit) isRoutine(call *ast.CallExpr) bool {
	receiver := e.receiver(call)
	if e.place(receiver) == nil || (len(call.Args) > 0 && (e.isElement(receiver) || !e.isElement(call))) {
		return false
	}
	anyMethod := len(call.Args) > 0 && e.returnsError() // It had a way to fail, and chose not to.
	return has(e.body, func(other *ast.CallExpr) bool {
		isAlike := anyMethod || typeutil.Callee(e.info, other) == typeutil.Callee(e.info, call)
		return e.isAhead(other) && e.place(e.receiver(other)) == e.place(receiver) && isAlike
	})
}

// isAhead reports whether n is on the way to the next element, and in no branch that returns.
func (e *exit) isAhead(n ast.Node) bool {
	return !slices.ContainsFunc(e.exits, func(other *exit) bool {
		return slices.ContainsFunc(other.branch, func(stmt ast.Stmt) bool { return contains(stmt, n.Pos()) })
	})
}

// skipsWork answers question 3: do the later elements lose more than a check?
func (e *exit) skipsWork(r reason) bool {
	switch {
	case e.nested, e.skipped.has(acts | stores), e.merges(r):
		return true
	case e.skipped.has(gathers) && e.results.Len() > 0:
		_, total := e.result(e.stmt, 0)
		return e.sequel == 0 && e.skips && total != nil && !isError(total.Type()) && slices.ContainsFunc(e.writes[total], e.accumulates)
	case e.skipped.has(gathers), r.about.call == nil, !e.canFail(r.about.call):
		return false
	}
	// The work came first, and the guard looks at how it went.
	return r.kind == failed || r.kind == sentinel || (r.kind == empty && e.sequel == 0 && e.all.has(leaves))
}

// merges reports whether the loop goes on to add up the list that is empty, so that going on would have done no harm.
func (e *exit) merges(r reason) bool {
	isSpread := func(call *ast.CallExpr) bool {
		return call.Ellipsis.IsValid() && e.root(call.Args[len(call.Args)-1]) == r.subject
	}
	isWalked := func(inner *ast.RangeStmt) bool { return e.root(inner.X) == r.subject }
	return r.kind == empty && r.subject != nil && e.skipped.has(gathers|stores) && (has(e.body, isSpread) || has(e.body, isWalked))
}

// isSlip answers question 4. Each kind of reason has an innocent reading, which the loop must rule out.
func (e *exit) isSlip(r reason) bool {
	call, isAboutWork := r.about.call, r.kind == failed || r.kind == sentinel
	if e.nested { // the end of one element's pages, where a success would end a retry
		return r.kind != failed && r.kind < present && call != nil && e.canFail(call)
	}
	independent := e.unsorted || e.all.has(spawns) || e.skips
	mayBeStream := is[*types.Signature](e.underlying(e.collection)) && !e.all.has(onElement) // which ends with an empty page
	// A gate only checks that every element is ready for the step that follows it.
	mayBeGate := e.sequel != 0 && !isAboutWork && !e.skipped.has(commands) && !e.merges(r)
	if !independent && (mayBeStream || mayBeGate) {
		return false
	}
	switch isNoted := len(e.branch) > 0; r.kind {
	case flagged:
		return e.isQuestion(r)
	case present, marker:
		return (e.skipped.has(leaves|onElement) || e.unsorted) && e.isQuestion(r)
	case compared: // A list can be sorted by what it holds, but not by what must be fetched.
		isFetched := call != nil && e.isHandle(e.receiver(call)) && (e.canFail(call) || independent)
		return e.skipped.has(acts) && (e.unsorted || isFetched)
	case sentinel: // With nothing else to it, the loop is a chain of handlers, any of which may end it.
		return e.isOwnFailure(call) && (e.skipped.has(acts) || independent || isNoted)
	case failed: // A function without an error result has no other way to give up.
		if e.failsInComputation(r) {
			call = nil
		}
		return isNoted && pick(e.returnsError(), independent || e.isOwnFailure(call), independent && e.sequel == 0 && e.isOwnFailure(call))
	}
	return r.kind != neutral
}

// isQuestion reports whether the call that gave the tested value asked about the element. The other sort of call tries
// something and says how that went, so that a return is a first success, a veto or a visitor's verdict.
func (e *exit) isQuestion(r reason) bool {
	call := r.about.call
	if call == nil || (r.kind == flagged && !is[*types.Basic](e.resultOf(call, 0).Underlying())) {
		return true // It is a property of the element, or of what was fetched for it.
	}
	payload, isLikeSkip := e.payload(call), e.skips && !r.affirms
	givesAgain := func(later *ast.CallExpr) bool {
		isAgain := slices.ContainsFunc(e.payload(later), func(v *types.Var) bool { return slices.Contains(payload, v) })
		return later.Pos() > e.stmt.Pos() && e.canFail(later) && e.isElement(later) && isAgain
	}
	switch {
	case !is[*types.Func](typeutil.Callee(e.info, call)) && e.receiver(call) == nil:
		return false
	case len(payload) > 0: // After an attempt with the payload, there would be no need to hand it over again.
		return isLikeSkip || (e.skipped.has(canFail) && has(e.body, givesAgain))
	}
	isLookup := e.canFail(call) || e.takesContext(call) || e.receiver(call) == nil
	return e.isHandle(e.receiver(call)) || isLikeSkip || (isLookup && e.skipped.has(canFail|leaves))
}

// failsInComputation reports whether the tested error is that of a computation, such as encoding, on a value that
// was had without fail. The call which gave that value is not what failed.
func (e *exit) failsInComputation(r reason) bool {
	writes := e.writesOf(r.subject, e.stmt.Pos())
	if len(writes) == 0 || r.about.call == nil {
		return false
	}
	call, isCall := writes[len(writes)-1].value.(*ast.CallExpr)
	return isCall && e.computes(call) && e.canFail(call) && !e.canFail(r.about.call)
}

// isOwnFailure reports whether a call fails for reasons of the element's. A shared sink that fails would fail for the rest too.
func (e *exit) isOwnFailure(call *ast.CallExpr) bool {
	switch {
	case call == nil, e.described(call).Library != nil && !e.usesStore(call):
		return false
	case e.isHandle(e.receiver(call)):
		return true
	case !isError(e.resultOf(call, 0)):
		return e.resultOf(call, 0) != types.Typ[types.Int] // a look-up, and not a Write
	}
	passesOn := func(s *ast.ReturnStmt) bool {
		return len(s.Results) == 1 && !e.info.Types[s.Results[0]].IsNil() && !e.makesError(s.Results[0])
	}
	return e.bodyOf(call) != nil && !has(e.bodyOf(call), passesOn)
}
