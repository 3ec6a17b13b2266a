package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// notePresets tells each read that is tested for a miss what an earlier trace has left in its location.
func (p pruner) notePresets() {
	for _, e := range p.Events {
		if e.Kind == trace.Read && e.Missing != cond.False && e.Target != nil && !e.Element() {
			e.Preset = presetOf(p.cells[e.Target])
		}
	}
}

// presetOf finds the value that start-up, or the maker of c's object, has put in c. It gives nil if there is none.
func presetOf(c *Cell) *trace.Preset {
	if done := c.find(Pointee); done != nil { // of a Once
		c = done
	}
	for earlier := c.origin; earlier != nil; earlier = earlier.origin {
		by := earlier.setBy
		if by == nil || (by.Kind != trace.Startup && by != earlier.owner) {
			continue
		}
		if values := Leaves(earlier.Value); slices.ContainsFunc(values, isBuilt) {
			isSameObject := c.identity != nil || c.root.Name != "" // and not just another of its type
			return &trace.Preset{By: by, Always: len(values) == 1 && isSameObject}
		}
	}
	return nil
}

// isBuilt reports whether a value passes for present: it is no zero, no empty container, and not what was there before.
func isBuilt(v *Value) bool {
	if v = v.Unboxed(); v.Op != trace.OpAddr {
		return !v.IsZeroConst() && (v.Op != trace.OpUnknown || v.Home == nil)
	}
	isContainer := v.Cell.Type.Kind == flow.Map || v.Cell.Type.Kind == flow.Slice
	return !isContainer || len(v.Cell.Items) > 0 || v.Cell.Value != nil
}
