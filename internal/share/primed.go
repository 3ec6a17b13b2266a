package share

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Preempted reports whether e is dead code while the program serves: it runs only where a value is
// found missing that set-up has built for good.
//
//	func client() *Client { if c == nil { c = dial() }; return c }   main calls it before it serves
//	if queue == nil { return run() }                                 main always makes the queue
//
// For a lazy builder, as in the first, it is enough that set-up builds the value on some path. Any other test
// may be about an optional part, so there set-up must do so on all.
func (p *Index) Preempted(t *trace.Trace, e *trace.Event) bool {
	return slices.ContainsFunc(t.Events[:e.Index], func(read *trace.Event) bool {
		if read.Kind != trace.Read || read.Resource.Store != state.Memory || read.Missing == cond.False || read.Element() {
			return false
		}
		built := alwaysBuilt(read) || (p.builtEarly(read) && buildsOnMiss(t, read))
		return built && !p.IsEmptied(read.Resource) && t.Implies(e.Guard, read.Missing)
	})
}

// alwaysBuilt reports whether set-up leaves a pointer, a channel or the like where read looks, whatever path it takes.
func alwaysBuilt(read *trace.Event) bool {
	return read.Preset != nil && read.Preset.Always && !read.Preset.By.OneOff && read.Type().Kind > flow.String
}

// builtEarly reports whether set-up can leave a value where read looks.
func (p *Index) builtEarly(read *trace.Event) bool {
	if read.Preset != nil {
		return !read.Preset.By.OneOff
	}
	// A part of set-up that has a trace of its own leaves only its events.
	return slices.ContainsFunc(p.Accesses(read.Resource), func(e *trace.Event) bool {
		entry := e.Call.Entry
		inSetUp := entry.Kind == trace.Startup && !entry.OneOff && e.Actor == nil && e.AtStartup()
		return inSetUp && e.Kind == trace.Write && fills(e) && !e.Fresh()
	})
}

// fills reports whether a write leaves a whole location other than empty.
func fills(e *trace.Event) bool {
	isContainer := e.Type().Kind == flow.Map || e.Type().Kind == flow.Slice
	return !e.Element() && !e.Value.IsZero() && (!isContainer || !e.Blank)
}

// buildsOnMiss reports whether read is the test of a lazy builder: finding nothing leads to a write of its location, or runs a Once.
func buildsOnMiss(t *trace.Trace, read *trace.Event) bool {
	return slices.ContainsFunc(t.Following(read), func(e *trace.Event) bool {
		builds := e.Kind == trace.Write || (e.Kind == trace.Lock && e.Once)
		return builds && e.Overlaps(read) && t.Implies(e.Guard, read.Missing)
	})
}

// IsEmptied reports whether anything but set-up can make a location empty again.
func (p *Index) IsEmptied(r trace.Resource) bool {
	return p.emptied.Get(r, func() bool {
		return slices.ContainsFunc(p.Accesses(r), func(e *trace.Event) bool {
			return e.Kind == trace.Write && !e.AtStartup() && empties(e)
		})
	})
}

// empties reports whether a write can leave a zero or an empty container behind.
func empties(e *trace.Event) bool {
	if e.Verb == state.Delete || e.Verb == state.Clear || e.Verb == state.Add {
		return true
	}
	if _, constant := e.Value.Constant(); e.Type().Kind == flow.Bool || e.Type().Kind == flow.Number {
		return !constant || e.Value.IsZero()
	}
	return !e.Element() && !fills(e)
}
