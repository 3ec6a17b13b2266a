package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
)

var declaredLibrary = &catalog.Library{Store: catalog.Table, ORM: schema.Sqlx}

// release is the function that a declared lock returns.
var release = &callee{Operand: &flow.Operand{Kind: flow.Function, Type: flow.Unknown}, declared: &config.Function{Role: config.Unlock}}

// callDeclared carries out a function as the configuration describes it.
func (m *machine) callDeclared(c *callee, args []*Value, t *flow.Type) *Value {
	r := m.newRequest(c, catalog.Func{Flags: catalog.Distributed, Library: declaredLibrary}, args, nil, t)
	var result *Value
	switch c.declared.Role {
	case config.Lock:
		result = m.declaredLock(r)
	case config.Unlock:
		m.unlock(nilValue)
	case config.Transaction:
		result = m.inTx(r, &handle{library: declaredLibrary, tx: m.beginEvent(catalog.Table, &Hold{Assumed: true})})
	case config.Listener:
		for _, arg := range r.args {
			m.launchAll(Background, arg, false)
		}
	case config.Write:
		result = m.declaredWrite(r)
	}
	if result == nil {
		return m.opaque(t, c.Name, nil)
	}
	return result
}

func (m *machine) declaredLock(r *request) *Value {
	if m.likely(m.callback(r)).op == opClosure {
		return m.locked(r)
	}
	result := m.lock(r, nilValue)
	unlock := &Value{op: opClosure, typ: flow.Unknown, callee: release}
	if r.result.Kind == flow.Signature {
		return unlock
	}
	if i := slices.IndexFunc(r.result.Args, func(t *flow.Type) bool { return t.Kind == flow.Signature }); i >= 0 && result.op == opTuple {
		result.args[i] = unlock
	}
	return result
}

func (m *machine) declaredWrite(r *request) *Value {
	st := &statement{library: declaredLibrary, verb: catalog.Set, table: r.callee.declared.Table, byKey: true}
	for _, arg := range slices.Backward(r.all()) {
		if st.model == nil {
			st.record = arg
			m.useModel(st, arg)
		}
	}
	h := new(handle)
	return m.outcome(m.runBuilt(r, st, m.txOf(h, r)), r.result, r.Func, h)
}
