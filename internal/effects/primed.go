package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// Preempted reports whether e runs only where a value is found nil that start-up has set for good,
// as in a lazy getter that main calls before it serves.
func (p *Program) Preempted(t *Trace, e *Event) bool {
	return slices.ContainsFunc(t.Events[:e.Index], func(read *Event) bool {
		return read.Kind == Read && read.Resource.Store == catalog.Memory && read.Missing != cond.False && !read.Element() &&
			read.Call.Contains(e) && p.isPrimed(read) && t.Implies(e.Guard, read.Missing)
	})
}

func (p *Program) isPrimed(read *Event) bool {
	if kind := read.Type().Kind; kind != flow.Pointer && kind != flow.Interface {
		return false
	}
	return p.primed.get(read.Resource, func() bool {
		set := false
		for _, e := range p.Accesses(read.Resource) {
			switch starting := e.Call.Entry.Kind == Startup; {
			case !starting && (e.Fresh() || e.Kind == Write && e.Value.IsZero()):
				return false // there are later objects, or it is reset
			case e.Kind == Write && !e.Element() && !e.Value.IsZero() && (starting && e.Actor == nil || p.booted[e.Call.Func] && e.Call.Func.Memoizes):
				set = true
			}
		}
		return set
	})
}
