package interp

import (
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
)

// noteRuledOut notes the branch that a block does not take if its test is constant, so that a store call there counts as dead.
func (m *Machine) noteRuledOut(b *flow.Block, test cond.Cond) {
	if (test != cond.True && test != cond.False) || !m.frame.fn.Reaches(link.Store) {
		return
	}
	edge := b.Out[0]
	if test == cond.True {
		edge = b.Out[1]
	}
	if m.result.RuledOut == nil {
		m.result.RuledOut = map[link.Branch]bool{}
	}
	m.result.RuledOut[link.Branch{Fn: m.frame.fn, Edge: edge.Number}] = true
}
