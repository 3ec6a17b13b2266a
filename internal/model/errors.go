package model

import (
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// An error keeps what it wraps and its status code, since a miss in a store reaches its test as an error of the program's own.

func (m *Host) newError(r *request) *interp.Value {
	if r.result.Kind != flow.Interface && r.result.Kind != flow.Pointer {
		return m.Opaque(r.result, r.callee.Name, r.all())
	}
	err := m.NewValue(interp.Value{Op: trace.OpError, Type: r.result})
	if code := m.Narrow(r.arg(0)); code.Op == trace.OpConst && code.Type.Kind == flow.Number {
		err.Args = append(err.Args, code)
	}
	for _, arg := range r.args {
		if wrapped := m.Narrow(arg); wrapped.Type.Failure || wrapped.Op == trace.OpError || wrapped.Op == trace.OpChoice || m.isOwnError(wrapped) {
			err.Args = append(err.Args, wrapped)
		}
	}
	return err
}

func (m *Host) isOwnError(v *interp.Value) bool {
	d := m.Program.Decl(v.Type.Name)
	return v.Op == trace.OpBoxed && d != nil && d.Method("Error") != nil
}

// joinErrors is nil exactly where every error among its arguments is.
func (m *Host) joinErrors(r *request) *interp.Value {
	result := interp.NilValue
	for i, arg := range r.args {
		if i == 0 || r.callee.Name == "Join" {
			result = m.Choice(m.Truth(arg), m.NewValue(interp.Value{Op: trace.OpError, Type: r.result, Args: []*interp.Value{arg}}), result)
		}
	}
	return result
}

// isMiss asks an error, or the result that is the receiver, whether nothing was found. It is nil if that cannot be told.
func (m *Host) isMiss(r *request) *interp.Value {
	if r.receiver == nil {
		return m.Boolean(m.IsError(r.arg(0), interp.MissError))
	}
	switch result := m.Likely(r.receiver); {
	case result.Op == trace.OpHandle && handleIn(result).event != nil:
		return m.Boolean(m.Missing(handleIn(result).event))
	case result.Event != nil && result.Event.Resource.Store != state.Memory:
		return m.Boolean(m.Missing(result.Event))
	case result.Op == trace.OpAddr && result.Cell.Length != nil:
		return m.Boolean(m.IsZero(result.Cell.Length))
	}
	return nil
}

// asError finds an error of some type in a chain. It gives that back, or stores it through its second argument.
func (m *Host) asError(r *request) *interp.Value {
	if r.result.Kind == flow.Results {
		return m.AsError(r.arg(0), r.result.First())
	}
	target := m.Likely(r.arg(1))
	if target.Op != trace.OpAddr {
		return nil
	}
	found := m.AsError(r.arg(0), target.Cell.Type)
	if found == nil {
		return nil
	}
	m.When(m.Truth(found.Args[1]), func() { m.Store(target.Cell, found.Args[0]) })
	return found.Args[1]
}
