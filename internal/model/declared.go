package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

var declaredLibrary = &catalog.Library{Store: state.Table, ORM: schema.Sqlx}

// release is the function that a declared lock returns.
var release = &link.Callee{
	Operand: &flow.Operand{Kind: flow.Function, Type: flow.Unknown}, Declared: &config.Function{Role: config.Unlock},
}

// callDeclared carries out a function as the configuration describes it.
func (m *Host) callDeclared(c *link.Callee, args []*interp.Value, t *flow.Type) *interp.Value {
	r := m.newRequest(c, catalog.Func{Flags: catalog.Distributed, Library: declaredLibrary}, args, nil, t)
	var result *interp.Value
	switch c.Declared.Role {
	case config.Lock:
		result = m.declaredLock(r)
	case config.Unlock:
		m.unlock(interp.NilValue)
	case config.Transaction:
		result = m.inTx(r, &handle{library: declaredLibrary, tx: m.beginEvent(state.Table, &trace.Hold{Assumed: true})})
	case config.Listener:
		for _, arg := range r.args {
			m.listen(arg, false)
		}
	case config.Write:
		result = m.declaredWrite(r)
	}
	if result == nil {
		return m.Opaque(t, c.Name, nil)
	}
	return result
}

func (m *Host) declaredLock(r *request) *interp.Value {
	if m.Likely(m.callback(r)).Op == trace.OpClosure {
		return m.locked(r)
	}
	result := m.lock(r, interp.NilValue)
	unlock := interp.Closure(release)
	if r.result.Kind == flow.Signature {
		return unlock
	}
	i := slices.IndexFunc(r.result.Args, func(t *flow.Type) bool { return t.Kind == flow.Signature })
	if i >= 0 && result.Op == trace.OpTuple {
		result.Args[i] = unlock
	}
	return result
}

func (m *Host) declaredWrite(r *request) *interp.Value {
	st := &statement{library: declaredLibrary, verb: state.Set, table: r.callee.Declared.Table, byKey: true}
	for _, arg := range slices.Backward(r.all()) {
		if st.model == nil {
			st.record = arg
			m.useModel(st, arg)
		}
	}
	h := new(handle)
	return m.outcome(m.runBuilt(r, st, m.txOf(h, r)), r.result, r.Func, h)
}
