package loopreturn

import (
	"go/ast"
	"go/types"
	"slices"
)

// An exit is a return inside a loop.
type exit struct {
	path
	loop    *loop
	stmt    *ast.ReturnStmt
	values  []result
	suspect []*types.Var // returned errors that may not be nil

	// Set by decide.
	decider *guard
	cause   cause
	skipped work // what this element would have got otherwise
}

func (l *loop) newExit(stmt *ast.ReturnStmt, p path) *exit {
	e := &exit{path: p, loop: l, stmt: stmt, values: l.returned(stmt)}
	for _, value := range e.values {
		if l.unchecked[value.variable] {
			e.suspect = append(e.suspect, value.variable)
		}
	}
	return e
}

// decide finds the innermost guard whose other outcome reaches the next iteration.
// Without one, the loop was going to end here in any case.
func (e *exit) decide(ahead *outlooks) bool {
	for g := e.guard; g != nil; g = g.outer.guard {
		e.cause = both(e.cause, g.cause)
		if other := ahead.at[g.stmt]; other.goesOn {
			e.decider, e.skipped = g, other.work
			return true
		}
		e.deeds |= g.outer.deeds
	}
	return false
}

func (e *exit) isFault() bool {
	return e.cause.kind >= compared && e.deeds&concludes == 0 && !e.decider.outer.selected &&
		!e.loop.after.fails && e.succeeds() && e.skipsWork() && e.isUnintended()
}

// succeeds reports whether the caller cannot tell this return from the one after a complete loop.
func (e *exit) succeeds() bool {
	if e.values == nil {
		return false
	}
	for i, value := range e.values {
		if value.isError && !e.isNilError(value) || !value.isError && !e.isUsual(i, value) {
			return false
		}
	}
	return true
}

func (e *exit) isNilError(value result) bool {
	v := value.variable
	if v == nil || v.Kind() == types.PackageVar {
		return value.zero
	}
	return v != e.cause.subject && (v == e.cause.orError || !slices.Contains(e.suspect, v))
}

// isUsual reports whether the i-th result is the one that ends the function, or the empty form of a merged list.
func (e *exit) isUsual(i int, value result) bool {
	after := e.loop.after
	if len(after.final) <= i {
		return false
	}
	if after.final[i].text == value.text {
		progress := value.variable != nil && e.loop.cursors[value.variable] && e.cause.kind < empty
		return !progress && !after.sets(value.variable) && (value.text != "false" || e.cause.kind == empty)
	}
	return value.zero && e.cause.list && e.mergesNothing() && after.final[i].variable != nil
}

// mergesNothing reports whether going on would have done no harm, as the loop only adds the empty value to a total.
func (e *exit) mergesNothing() bool {
	return e.cause.kind == empty && e.cause.subject != nil && e.loop.merged[e.cause.subject]
}

// skipsWork reports whether the later elements lose more than a check.
func (e *exit) skipsWork() bool {
	switch l, before := e.loop, e.decider.outer.done; {
	case e.skipped&acted != 0:
		return true
	case e.skipped&stored != 0 && (!l.after.steps || e.mergesNothing()):
		return e.cause.kind != compared || l.unordered
	case e.skipped&gathered != 0 && (e.mergesNothing() || l.skips && len(e.values) > 0 && !l.after.steps):
		return e.cause.kind >= flagged
	case before&acted == 0:
		return false
	case e.nested:
		return true
	default: // the work came first, and the guard looks at how it went
		fetch := e.cause.about.call
		return e.cause.kind == failed || e.cause.kind == empty && fetch != nil && l.canFail(fetch) && !l.after.steps
	}
}

// isUnintended weighs the cause against the signs that the elements are independent.
func (e *exit) isUnintended() bool {
	l, c := e.loop, e.cause
	independent := l.unordered || l.skips || l.spawns
	gate := l.after.steps && !independent
	switch {
	case e.nested: // the end of one source's pages
		return c.drained || c.kind == empty || c.kind >= flagged && c.about.call != nil && l.canFail(c.about.call) && (c.kind == absent || c.list)
	case c.drained:
		return false
	case c.about.itself && c.kind != failed: // may be an end marker
		return l.unordered || c.kind == absent && !gate && e.skipped&acted != 0 && (independent || l.holdsHandles())
	case c.kind == empty:
		return true
	case c.kind == absent:
		return !gate || e.skipped&acted != 0 && c.about.call != nil
	case c.kind == flagged:
		return !gate && (e.deeds&reports == 0 || independent) && e.isOptOut()
	case c.kind == failed:
		return e.dropsError()
	}
	// A search or a cut-off compares what is in the list; "up to date" asks the element.
	fetched := c.about.call != nil && (l.skips || l.canFail(c.about.call))
	return !l.after.steps && e.deeds&reports == 0 && e.skipped&acted != 0 && (l.unordered || fetched)
}

// isOptOut tells a flag that excuses one element from a mark in a sequence of tokens or stack entries.
func (e *exit) isOptOut() bool {
	l, c := e.loop, e.cause
	switch {
	case l.unordered:
		return true
	case l.backward:
		return false
	case c.valued && l.holdsText() && (c.about.call == nil || !l.reachesOut(c.about.call)):
		return false
	case c.valued:
		return e.skipped&delivered != 0 || l.skips && !c.ordered
	}
	return true
}

// holdsText reports whether the elements are words or characters, which are read in order.
func (l *loop) holdsText() bool {
	slice, ok := l.underlying(l.collection).(*types.Slice)
	if !ok {
		return false
	}
	basic, ok := slice.Elem().Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Byte || basic.Kind() == types.Rune || basic.Kind() == types.String)
}

// holdsHandles reports whether the collection is a slice of pointers or interfaces.
func (l *loop) holdsHandles() bool {
	slice, ok := l.underlying(l.collection).(*types.Slice)
	if !ok {
		return false
	}
	_, isPointer := slice.Elem().Underlying().(*types.Pointer)
	return isPointer || types.IsInterface(slice.Elem())
}

// dropsError reports whether one element's error is dropped where the others could have gone on.
// A function without an error result has no other way to give up, so it needs further signs.
func (e *exit) dropsError() bool {
	l, fetch := e.loop, e.cause.about.call
	if fetch == nil || e.deeds&(logged|reports) == 0 {
		return false
	}
	if slices.ContainsFunc(e.values, func(r result) bool { return r.isError }) {
		return true
	}
	ownCall := l.originOf(fetch.Fun).from == element
	lookup := l.resultsOf(fetch).Len() > 1 && l.reachesOut(fetch) && e.skipped&delivered != 0
	return !l.after.steps && (l.tolerates || l.spawns || (ownCall || lookup) && (l.unordered || l.skips))
}
