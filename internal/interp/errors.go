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

// AsError is errors.AsType: it gives the first error of a type in a chain, and whether there is one.
func (m *Machine) AsError(err *Value, t *flow.Type) *Value { return m.asError(err, t, maxWrappings) }

func (m *Machine) asError(err *Value, t *flow.Type, depth int) *Value {
	return m.Across(err, func(err *Value) *Value {
		found, wrapped := m.assert(err, t), err.Args
		// What a library or errors.New has made is of no type of the program's own.
		isOwnType := t.Kind != flow.Interface && m.Program.Decl(t.Deref().Name) != nil
		if isOwnType && err.Op == trace.OpError && (err.Text == "" || err == MissError) {
			found = m.Tuple(m.ZeroOf(t), falseValue)
		}
		if err.Op != trace.OpError {
			wrapped = []*Value{m.askError(err, "Unwrap", flow.Unknown)}
		}
		for _, inner := range wrapped {
			if inner != nil && inner.Op != trace.OpConst && found != nil && depth > 0 {
				found = m.Choice(m.Truth(found.Args[1]), found, m.asError(inner, t, depth-1))
			}
		}
		return found
	})
}

// CodeOf is the status code that an error was made with.
func (m *Machine) CodeOf(err *Value, t *flow.Type) *Value {
	return m.Across(err, func(err *Value) *Value {
		switch {
		case err.Op == trace.OpZero:
			return zeroNumber
		case err.Op == trace.OpError && len(err.Args) > 0 && err.Args[0].Op == trace.OpConst:
			return err.Args[0]
		}
		return m.Unknown(t, err)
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
