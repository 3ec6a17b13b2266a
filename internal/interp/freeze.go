package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// A trace must not keep the heap alive, so its events hold terms and locations, which are copies
// of the machine's values and cells.

// Term is the copy of v for the trace. It is nil for nil.
func (m *Machine) Term(v *Value) *trace.Term {
	if v == nil {
		return nil
	}
	if t := m.terms[v]; t != nil {
		return t
	}
	t := &trace.Term{
		Op: v.Op, Source: v.Source, Length: v.IsLength, Stored: v.Home != nil, Cond: v.Cond,
		Type: v.Type, Text: v.Text, Event: v.Event, Reads: v.Origins,
	}
	m.terms[v] = t
	if names := v.Names(); len(names) > 0 && (v.Op == trace.OpStruct || v.Op == trace.OpConst) {
		t.Members = &names
	}
	if v.Op == trace.OpAddr && v.Cell.Length != nil && len(v.Cell.Length.Origins) > 0 {
		t.Event = v.Cell.Length.Origins[0].Event
	}
	// No rule looks into these, and the ways in which an error can come about are most of a trace's values.
	if isError := v.Type.Failure && v.Op != trace.OpBoxed; isError || v.Op == trace.OpClosure || v.Op == trace.OpContext {
		if t.Op == trace.OpChoice {
			t.Op = trace.OpError
		}
	} else if len(v.Args) > 0 {
		t.Args = make([]*trace.Term, len(v.Args))
		for i, arg := range v.Args {
			t.Args[i] = m.Term(arg)
		}
	}
	t.Hint = m.Term(v.Hint)
	return t
}

// atomDepth is how far into the sides of a comparison a rule can look.
const atomDepth = 5

// shallow is Term, but leaves unknown what lies deeper than depth and is in the trace for no other reason.
// It is for the end of a run, since later callers of Term would get its copies.
func (m *Machine) shallow(v *Value, depth int) *trace.Term {
	if v == nil || m.terms[v] != nil || len(v.Args) == 0 || v.Type.Failure {
		return m.Term(v)
	}
	if depth == 0 {
		return &trace.Term{Op: trace.OpUnknown, Source: v.Source, Type: v.Type, Reads: v.Origins}
	}
	top := *v
	top.Args = nil
	t := m.Term(&top)
	for _, arg := range v.Args {
		t.Args = append(t.Args, m.shallow(arg, depth-1))
	}
	m.terms[v] = t
	return t
}

// outline is a small term for a result or for the arguments of outside work. It has the choices and
// members at the top of v, and beneath those only the terms that the trace holds anyway.
func (m *Machine) outline(v *Value, depth int) *trace.Term {
	if v == nil || m.terms[v] != nil || len(v.Args) == 0 || v.Type.Failure {
		return m.Term(v)
	}
	t := &trace.Term{Op: trace.OpUnknown, Source: v.Source, Type: v.Type, Reads: v.Origins}
	if depth > 0 && (v.Op == trace.OpChoice || v.Op == trace.OpTuple || v.Op == trace.OpBoxed) {
		t.Op, t.Cond = v.Op, v.Cond
		for _, arg := range v.Args {
			t.Args = append(t.Args, m.outline(arg, depth-1))
		}
		m.outlines = append(m.outlines, t)
	}
	return t
}

// outlineDepth is the number of choices and tuples that an outline looks into.
const outlineDepth = 5

// Frozen is the term for v as it is now, with the origins of what it points to.
func (m *Machine) Frozen(v *Value) *trace.Term {
	inner := m.Edited(m.feasible(m.Narrow(v).Unboxed(), outlineDepth))
	if inner.Op == trace.OpChoice {
		if origins := m.Reached(inner, 4); len(origins) > len(inner.Origins) {
			arms := m.frozenLists(inner, outlineDepth).Args
			return m.Term(m.NewValue(Value{Op: trace.OpChoice, Type: inner.Type, Cond: inner.Cond, Args: arms, Origins: origins, Source: inner.Source}))
		}
	}
	if inner.Op == trace.OpStruct && inner.Args[0].Op == trace.OpResult {
		inner = m.frozenMembers(inner)
	}
	if inner.Op != trace.OpAddr || inner.Cell.Outside {
		return m.Term(inner)
	}
	return m.Term(m.withContent(inner))
}

// feasible is Narrow for the choices within a choice too, such as the old value of a field that both arms of an if assign.
func (m *Machine) feasible(v *Value, depth int) *Value {
	if v = m.Narrow(v); v.Op != trace.OpChoice || depth == 0 || len(v.Origins) == 0 {
		return v
	}
	guard := m.Guard
	defer func() { m.Guard = guard }()
	arms := [2]*Value{v.Args[0], v.Args[1]}
	for i, when := range []cond.Cond{v.Cond, v.Cond.Not()} {
		if arms[i].Op == trace.OpChoice {
			m.Guard = m.And(guard, when)
			arms[i] = m.feasible(arms[i], depth-1)
		}
	}
	if arms[0] == v.Args[0] && arms[1] == v.Args[1] {
		return v
	}
	return m.Choice(v.Cond, arms[0], arms[1])
}

// frozenLists gives each list that v may be with its content, so that an append on one path is seen.
func (m *Machine) frozenLists(v *Value, depth int) *Value {
	switch {
	case v.Op == trace.OpAddr && !v.Cell.Outside && v.Cell.Type.Kind == flow.Slice:
		return m.withContent(v)
	case v.Op != trace.OpChoice || depth == 0:
		return v
	}
	a, b := m.frozenLists(v.Args[0], depth-1), m.frozenLists(v.Args[1], depth-1)
	if a == v.Args[0] && b == v.Args[1] {
		return v
	}
	origins := MergeOrigins(v.Origins, MergeOrigins(a.Origins, b.Origins))
	return m.NewValue(Value{Op: v.Op, Type: v.Type, Cond: v.Cond, Args: []*Value{a, b}, Origins: origins, Source: v.Source})
}

// frozenMembers gives a loaded struct with the content of each list that was put in it, as in a column that wraps a list.
func (m *Machine) frozenMembers(v *Value) *Value {
	frozen := m.Compose(trace.OpStruct, v.Type, v.Args...).withNames(v.Names())
	for i, member := range v.Args {
		frozen.Args[i] = m.frozenLists(m.Narrow(member), outlineDepth)
		frozen.Origins = MergeOrigins(frozen.Origins, frozen.Args[i].Origins)
	}
	return frozen
}

// withContent is a copy of a pointer, with what it points to now.
func (m *Machine) withContent(pointer *Value) *Value {
	frozen := m.NewValue(Value{Op: trace.OpAddr, Type: pointer.Type, Cell: pointer.Cell, Origins: m.Reached(pointer, 2)})
	if c := pointer.Cell; c.Value != nil {
		held := m.Narrow(c.Value)
		if held.Op == trace.OpAddr && held.Cell.Value != nil {
			c, held = held.Cell, held.Cell.Value
		}
		if c.Type.Kind == flow.Map && c.hasAssignedItem() { // a copy that has been changed
			held = m.Changed("update", c.Type, held)
		}
		frozen.Args, frozen.Origins, frozen.Source = []*Value{held}, MergeOrigins(frozen.Origins, held.Origins), held.Source
	}
	return frozen
}

// Same reports whether a and b are certainly the same value.
func (m *Machine) Same(a, b *Value) bool {
	a, b = a.Unboxed(), b.Unboxed()
	switch {
	case a == b:
		return true
	case a.Op != b.Op || a.Text != b.Text:
		return false
	case a.Op == trace.OpConst || a.Op == trace.OpZero:
		return true
	}
	return (len(a.Args) > 0 || a.Op == trace.OpResult) && trace.Same(m.Term(a), m.Term(b))
}

// Locate is the trace's location for c, or nil for nil. It is filled in when the trace is finished,
// as an object gets its holder only when it is published.
func (m *Machine) Locate(c *Cell) *trace.Location {
	if c == nil {
		return nil
	}
	if c.location == nil {
		c.location, m.located = &trace.Location{Type: c.Type}, append(m.located, c)
	}
	return c.location
}

func (m *Machine) fillLocations() {
	objects := map[*object]*trace.Object{}
	for i := 0; i < len(m.located); i++ { // it grows by parents and holders
		c := m.located[i]
		if objects[c.object] == nil {
			objects[c.object] = &trace.Object{
				Root: m.Locate(c.root), Holder: m.Locate(c.holder), Outside: c.Outside, Owner: c.owner, Loop: c.loop, Supposed: c.supposed,
			}
		}
		*c.location = trace.Location{
			Object: objects[c.object], Parent: m.Locate(c.Parent), Name: c.Name, Type: c.Type, Item: c.Key != nil || c.Name == Pointee,
		}
		if c.Shared {
			c.location.Class = c.ClassName()
		}
	}
}

// finish completes the trace, and hands over what the run has found.
func (m *Machine) finish() *Result {
	m.prune()
	m.compact()
	for v, t := range m.terms { // a pointer of unknown origin gets its cell on first use
		t.Place = m.Locate(v.Cell)
	}
	m.fillLocations()
	result := m.result
	result.Trace, result.Steps = m.Trace, m.steps
	isShown := func(fn *link.Function) bool { return m.runs[fn.Index].entered > m.runs[fn.Index].passed }
	result.Entered = slices.DeleteFunc(slices.Clone(m.followed), func(fn *link.Function) bool { return !isShown(fn) })
	slices.SortFunc(result.Entered, func(a, b *link.Function) int { return a.Index - b.Index })
	for _, v := range result.escaped {
		if !isShown(v.Callee.Fn) {
			result.Escaped = append(result.Escaped, m.newTask(trace.Background, v, nil))
		}
	}
	result.scope = m.Task.scope
	if m.Entry.Wires {
		result.scope, result.instances = &scope{m.Task.scope, m.globals}, m.instances
	}
	for _, task := range slices.Concat(result.Launched, result.Escaped) {
		task.scope, task.heap = result.scope, m.arena
		m.arena.users.Add(1)
		task.Elected = (task.Detached && m.Entry.Elected) || (task.Spawn != nil && m.Entry.Kind != trace.Startup && m.Elected(task.Spawn))
	}
	m.Rest()
	m.release()
	m.arena.leave()
	return &result
}
