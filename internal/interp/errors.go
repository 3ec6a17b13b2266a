package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// maxWrappings bounds a chain of errors that unwrap themselves, which may be a cycle.
const maxWrappings = 4

// IsError is errors.Is.
func (m *Machine) IsError(err, target *Value) cond.Cond {
	return m.isError(err, m.Narrow(target), maxWrappings)
}

func (m *Machine) isError(err, target *Value, depth int) cond.Cond {
	return m.Spread(err, func(err *Value) cond.Cond {
		is := m.equal(err, target)
		if err.Op == trace.OpError {
			for _, wrapped := range err.Args {
				is = m.Or(is, m.isError(wrapped, target, depth))
			}
		}
		if verdict := m.askError(err, "Is", BoolType, target); verdict != nil {
			is = m.Or(is, m.Truth(verdict))
		}
		if depth == 0 {
			return is
		}
		if wrapped := m.askError(err, "Unwrap", flow.Unknown); wrapped != nil {
			is = m.Or(is, m.isError(wrapped, target, depth-1))
		}
		return is
	})
}

// askError calls a method of one of the program's own errors. It gives nil if there is no such method.
func (m *Machine) askError(err *Value, name string, t *flow.Type, args ...*Value) *Value {
	if err.Op != trace.OpBoxed {
		return nil
	}
	d := m.Program.Decl(err.Type.Deref().Name)
	if d == nil || d.Method(name) == nil {
		return nil
	}
	guard := m.Guard
	defer func() { m.Guard = guard }()
	return m.callMethod(d, d.Method(name), err.Type, err.Args[0], slices.Clone(args), t)
}
