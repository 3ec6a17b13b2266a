package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/trace"
)

// compact frees the conditions and the variables that only the run needed, and says what the rest stand for.
func (m *Machine) compact() {
	var questions []*cond.Var
	asked := make([]*trace.Atom, len(m.atoms))
	m.keepGuards()
	for _, e := range slices.Concat(m.Events, m.earlierLoads) {
		for i, v := range e.Questions {
			questions = append(questions, &e.Questions[i])
			if a := m.atoms[v]; asked[v] == nil {
				asked[v] = &trace.Atom{When: a.when, Instr: a.instr, Gates: a.gates}
				if m.keep(&asked[v].When); a.y != nil {
					asked[v].X, asked[v].Y = m.shallow(a.x, atomDepth), m.shallow(a.y, atomDepth)
				}
			}
		}
	}
	for _, t := range m.outlines {
		m.keep(&t.Cond)
	}
	for _, t := range m.terms {
		m.keep(&t.Cond)
	}

	old := m.Compact(m.conds, questions)
	m.Atoms = make([]trace.Atom, len(old))
	for i, v := range old {
		if asked[v] != nil {
			m.Atoms[i] = *asked[v]
		}
		m.Atoms[i].Relation, m.Atoms[i].Vague = m.atoms[v].relation, m.atoms[v].vague
	}
}

// keep notes places that hold conditions. None may be noted twice.
func (m *Machine) keep(places ...*cond.Cond) {
	for _, place := range places {
		if *place > cond.True {
			m.conds = append(m.conds, place)
		}
	}
}

// keepGuards keeps the conditions of the trace's events and calls.
func (m *Machine) keepGuards() {
	deferrals, loops := map[*trace.Deferral]bool{nil: true}, map[*trace.Loop]bool{nil: true}
	for _, e := range m.Events {
		m.keep(&e.Guard, &e.Path, &e.Failed, &e.Missing)
		if !deferrals[e.Deferral] {
			deferrals[e.Deferral] = true
			m.keep(&e.Deferral.Guard)
		}
		for loop := e.Loop; !loops[loop]; loop = loop.Parent {
			loops[loop] = true
			m.keep(&loop.Guard)
		}
	}
	for i := range m.Uses {
		m.keep(&m.Uses[i].Guard)
	}
	for _, call := range m.Calls {
		m.keep(&call.Guard)
		for i := range call.Exits {
			m.keep(&call.Exits[i].Guard, &call.Exits[i].Fails, &call.Exits[i].Affirms)
		}
	}
}
