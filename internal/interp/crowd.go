package interp

import (
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// An interface may have a hundred implementations, as one for each cloud's storage. A call of it is a crowd: none of its
// targets is followed, each gets a trace of its own, and together they are one step of unknown work.

// crowd is the state of a call with too many targets to follow.
type crowd struct {
	// result stands for that of every target, and worked says that the call has its event.
	result *Value
	worked bool
}

// crowdSite is a call that has had the same crowd before.
type crowdSite struct {
	instr   *flow.Instr
	targets int
	serving bool
}

// targetsOf lists the functions or receivers that v may be on any path, with hints taken for the truth. It asks no question of the guards.
func (m *Machine) targetsOf(v *Value) []*Value {
	targets, known := m.targets[v]
	if known {
		return targets
	}
	var seen valueSet
	defer seen.release()
	var visit func(*Value)
	visit = func(v *Value) {
		switch v = v.hinted(); {
		case v.Op == trace.OpZero || seen.size > 8*maxTargets || !seen.add(v):
		case v.Op == trace.OpChoice:
			visit(v.Args[0])
			visit(v.Args[1])
		default:
			targets = append(targets, v)
		}
	}
	visit(v)
	m.targets[v] = targets
	return targets
}

// hinted is what v probably is, unless that is nil.
func (v *Value) hinted() *Value {
	for v.Hint != nil && v.Hint.Op != trace.OpZero {
		v = v.Hint
	}
	return v
}

// callCrowd tries every target the first time that a trace comes to a call. After that, one which does outside work stands for all.
func (m *Machine) callCrowd(targets []*Value, t *flow.Type, call func(*Value) *Value) *Value {
	guard, outer, site := m.Guard, m.crowd, crowdSite{m.frame.instr, len(targets), m.Loop.Serves()}
	m.crowd = new(crowd)
	// A dispatcher's call of function values may have other ones each time.
	if typical, tried := m.crowds[site]; tried && targets[0].Op == trace.OpBoxed {
		targets = targets[typical : typical+1]
	} else {
		m.crowds[site] = 0
	}
	for i, target := range targets {
		worked := m.crowd.worked
		if call(target); m.crowd.worked && !worked && len(targets) > 1 {
			m.crowds[site] = i
		}
		m.Guard = guard
	}
	m.crowd = outer
	return m.Opaque(t, "", nil).From(trace.FromGuess)
}
