package share

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Preempted reports whether e runs only where a value is found nil that start-up has set for good,
// as in a lazy getter that main calls before it serves.
func (p *Index) Preempted(t *trace.Trace, e *trace.Event) bool {
	return slices.ContainsFunc(t.Events[:e.Index], func(read *trace.Event) bool {
		return read.Kind == trace.Read && read.Resource.Store == state.Memory && read.Missing != cond.False && !read.Element() &&
			read.Call.Contains(e) && p.isPrimed(read) && t.Implies(e.Guard, read.Missing)
	})
}

func (p *Index) isPrimed(read *trace.Event) bool {
	if kind := read.Type().Kind; kind != flow.Pointer && kind != flow.Interface {
		return false
	}
	return p.primed.Get(read.Resource, func() bool {
		set := false
		for _, e := range p.Accesses(read.Resource) {
			switch starting := e.Call.Entry.Kind == trace.Startup; {
			case !starting && (e.Fresh() || e.Kind == trace.Write && e.Value.IsZero()):
				return false // there are later objects, or it is reset
			case e.Kind == trace.Write && !e.Element() && !e.Value.IsZero() && (starting && e.Actor == nil || p.booted(e.Call.Func) && e.Call.Func.Memoizes):
				set = true
			}
		}
		return set
	})
}
