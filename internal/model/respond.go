package model

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/trace"
)

// respond answers a request, and refuses it on the paths where the status is 400 or more.
func (m *Host) respond(r *request) {
	refuses := cond.Of(r.callee.Name == "NotFound" || strings.HasPrefix(r.callee.Name, "Error"))
	for _, arg := range r.args {
		refuses = m.Or(refuses, m.refusing(arg, maxStatusDepth))
	}
	m.When(refuses, func() { m.Emit(trace.Refuse) })
	if r.Action == catalog.Abort {
		m.abort()
	}
}

// maxStatusDepth bounds the choices and contexts through which a status is sought.
const maxStatusDepth = 12

// refusing holds where v is the status of an error, or a request whose context has last been given one.
func (m *Host) refusing(v *interp.Value, depth int) cond.Cond {
	switch v = m.Narrow(v).Unboxed(); {
	case depth == 0:
	case m.isErrorStatus(v):
		return cond.True
	case v.Op == trace.OpChoice && v.Type.Kind == flow.Number:
		return m.Or(m.And(v.Cond, m.refusing(v.Args[0], depth-1)), m.And(v.Cond.Not(), m.refusing(v.Args[1], depth-1)))
	case v.Hint != nil && v.Hint.Op == trace.OpContext:
		return m.refusing(v.Hint.Args[2], depth-1)
	case v.Op == trace.OpUnknown && v.Type.Kind == flow.Number: // statusOf(err), which was not followed
		if i := slices.IndexFunc(v.Args, func(arg *interp.Value) bool { return arg.Type.Failure }); i >= 0 {
			return m.Truth(m.Binary("!=", interp.BoolType, v.Args[i], interp.OrNil(nil)))
		}
	}
	return cond.False
}

func (m *Host) isErrorStatus(v *interp.Value) bool {
	status, ok := m.Plain(v).Integer()
	return ok && status >= 400 && status < 600
}
