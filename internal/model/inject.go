package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/trace"
)

// A dependency injector calls constructors by the types of their results and parameters. The model does
// the same, once for each constructor, so that what fx, dig or samber/do builds is wired as if by hand.

// option is a constructor, a ready value, or a function to invoke.
type option struct {
	value  *interp.Value
	invoke bool
}

// injector is what one trace has been offered, and has built.
type injector struct {
	providers []*provider
}

type provider struct {
	value   *interp.Value
	started bool
	// built holds a value for each of types.
	built []*interp.Value
	types []*flow.Type
}

// injects handles dependency injectors.
func (m *Host) injects(r *request) (*interp.Value, bool) {
	switch r.Action {
	case catalog.Provide, catalog.Invoke:
		options := m.options(r)
		// fx only describes an application, and returns the description. The others act at once.
		if r.Library.SetsUp {
			return handleValue(r.result, &handle{options: options}), true
		}
		m.apply(options)
	case catalog.Inject:
		m.apply(m.options(r))
		for _, p := range m.injector.providers {
			m.build(p) // groups and names are not followed, and their constructors are set-up all the same
		}
	case catalog.Resolve:
		return m.first(r, m.resolve(r.result.First())), true
	default:
		return nil, false
	}
	return nil, true
}

func (m *Host) options(r *request) (options []option) {
	for _, arg := range r.args {
		if h := handleIn(m.Likely(arg)); h != nil && h.options != nil {
			options = append(options, h.options...)
		} else if !m.isText(arg) {
			m.Claimed(m.Likely(arg))
			options = append(options, option{arg, r.Action == catalog.Invoke})
		}
	}
	return options
}

func (m *Host) apply(options []option) {
	for _, o := range options {
		if o.invoke {
			continue
		}
		p := &provider{value: m.Likely(o.value)}
		if p.value.Op == trace.OpClosure && p.value.Callee.Fn != nil {
			p.types = p.value.Callee.Fn.Results()
		} else {
			p.started, p.built, p.types = true, []*interp.Value{o.value.Unboxed()}, []*flow.Type{o.value.Type}
		}
		m.injector.providers = append(m.injector.providers, p)
	}
	for _, o := range options {
		if o.invoke {
			m.callInjected(m.Likely(o.value))
		}
	}
}

// callInjected calls a function with what it needs. Its failure would end the program, so the run goes on without.
func (m *Host) callInjected(fn *interp.Value) *interp.Value {
	var args []*interp.Value
	for _, t := range fn.Params() {
		args = append(args, m.resolve(t))
	}
	guard := m.Guard
	result := m.Call(fn, args, flow.Unknown)
	m.Guard = guard
	return result
}

func (m *Host) build(p *provider) {
	if p.started {
		return
	}
	p.started = true
	if result := m.callInjected(p.value); result != nil {
		p.built = result.Members()
	}
}

// resolve gives the injector's value of a type: one that is provided as that type, or else one that implements it.
func (m *Host) resolve(t *flow.Type) *interp.Value {
	if d := m.Program.Decl(t.Name); d != nil && len(d.Fields) > 0 && d.Fields[0].Embedded && d.Fields[0].Name == "In" {
		parameters := m.Allocate(t)
		for _, field := range d.Fields[1:] {
			m.Assign(m.FieldCell(parameters, field.Name, field.Type), m.resolve(field.Type))
		}
		return m.Peek(parameters)
	}
	if v, _ := m.provided(func(have *flow.Type) bool { return have.Deref().Name == t.Deref().Name }); v != nil && t.Deref().Name != "" {
		return v
	}
	if t.Kind == flow.Interface && t.Name != "" {
		if v, have := m.provided(func(have *flow.Type) bool { implements, _ := m.Program.Implements(have, t); return implements }); v != nil {
			return m.Compose(trace.OpBoxed, have, v)
		}
	}
	return m.Instance(t, true)
}

func (m *Host) provided(fits func(*flow.Type) bool) (*interp.Value, *flow.Type) {
	for _, p := range m.injector.providers {
		if i := slices.IndexFunc(p.types, fits); i >= 0 {
			if m.build(p); i < len(p.built) {
				return p.built[i], p.types[i]
			}
		}
	}
	return nil, nil
}
