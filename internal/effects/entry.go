package effects

import (
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// EntryKind is the way in which code comes to run.
type EntryKind uint8

// The kinds of entry.
const (
	Startup    EntryKind = iota // once, on the main goroutine
	Exported                    // for callers that are out of sight, who may call at the same time
	Request                     // for each request
	Background                  // on a goroutine, timer or subscription
)

// Entry is a place where a trace starts.
type Entry struct {
	Kind   EntryKind
	Name   string
	Parent *Entry
	// Guarded says that it runs only within a lock or a transaction that its trace does not show.
	Guarded bool
	// Inner marks a solo method that only its own type calls.
	Inner bool

	callee *Value
	args   []*Value
	// repeats says that one run of Parent can start it several times over.
	repeats bool
	// loop is the loop that starts it, if that is why it repeats.
	loop *Loop
	// frugal says that the program has used up its budget.
	frugal bool
	// looping says that it is detached from within a loop.
	looping bool
	// recurs says that it runs again and again, one run at a time.
	recurs bool
	// first marks the entry that initializes the packages; wires, one that may build the program's objects.
	first, wires bool
	// solo marks a method that is run alone, to learn what it does to its receiver.
	solo     bool
	detached bool
	// elected says that only the winner of a claim starts it.
	elected bool
	spawn   *Event
	// routers lists where it is registered as a handler, and fronts where as middleware.
	routers, fronts []*router
	site            *flow.Instr
	globals         map[string]*cell
}

// Concurrent reports whether two requests or replicas can be in the entry at once, with nothing to keep them apart.
func (e *Entry) Concurrent() bool { return e.Kind != Startup && !e.Guarded && !e.solo }

// global finds a package variable as the traces before e left it.
func (e *Entry) global(name string, p *Program) *cell {
	for earlier := e.Parent; earlier != nil; earlier = earlier.Parent {
		if c := earlier.globals[name]; c != nil && earlier.wires && (c.value != nil || len(c.fields) > 0) && !earlier.first {
			return c
		}
	}
	return p.globals[name]
}

func (m *machine) newEntry(kind EntryKind, callee *Value, args []*Value) *Entry {
	entry := &Entry{Kind: kind, Name: callee.callee.Name, Parent: m.Entry, callee: callee, args: args, Guarded: m.Entry.Guarded && kind == m.Entry.Kind}
	if fn := callee.callee.fn; fn != nil {
		entry.Name = fn.name()
	}
	entry.site = m.frame.instr
	return entry
}

func (m *machine) launch(kind EntryKind, callee *Value, args []*Value, repeats bool) *Entry {
	if m.Entry.solo || callee.callee.fn == nil && callee.callee.Kind != flow.Abstract {
		return nil
	}
	entry := m.newEntry(kind, callee, args)
	if entry.repeats = repeats; !repeats && m.loop != nil && !m.loop.Unrolled {
		entry.repeats, entry.loop = true, m.loop
	}
	m.launched = append(m.launched, entry)
	return entry
}

// launchAll makes an entry of each function that v may be, or of the method by which libraries call it.
func (m *machine) launchAll(kind EntryKind, v *Value, repeats bool) []*Entry {
	var entries []*Entry
	m.eachKnown(v, func(v *Value) *Value {
		targets := []*Value{m.plain(v)}
		if targets[0].op != opClosure {
			targets = m.boundMethods(v, func(name string) bool { return slices.Contains(catalog.HandlerMethods, name) })
		}
		for _, target := range targets {
			if entry := m.launch(kind, target, nil, repeats); entry != nil {
				entry.recurs = true
				entries = append(entries, entry)
			}
		}
		return nil
	})
	return entries
}

// boundMethods binds some of the methods of a value in an interface.
func (m *machine) boundMethods(v *Value, wanted func(name string) bool) []*Value {
	var bound []*Value
	if d := m.program.decls[v.typ.Deref().Name]; d != nil && v.op == opBoxed {
		for _, method := range d.Methods {
			if fn := d.unit.values[method.TargetID].callee.fn; fn != nil && wanted(method.Name) {
				through := &callee{Operand: &flow.Operand{Kind: flow.Abstract, Text: fn.Symbol, Name: method.Name, Receiver: "interface", Type: flow.Unknown}, fn: fn}
				bound = append(bound, &Value{op: opClosure, typ: flow.Unknown, callee: through, bound: true, args: []*Value{v}})
			}
		}
	}
	return bound
}

// spawn starts a goroutine. It becomes an entry, and also runs here, where what it was handed is known.
func (m *machine) spawn(callee *Value, args []*Value) {
	e := m.emit(Spawn)
	m.eachKnown(callee, func(target *Value) *Value {
		if target = target.unboxed(); target.op == opClosure {
			if entry := m.launch(Background, target, args, false); entry != nil {
				entry.spawn = e
			}
		}
		return nil
	})
	if m.Entry.Kind == Startup || m.steps > m.Entry.budget()/2 {
		return
	}
	guard, held, actor, loop := m.guard, m.held, m.actor, m.loop
	m.held, m.actor = nil, e
	m.epoch++
	m.call(callee, args, flow.Unknown)
	m.guard, m.held, m.actor, m.loop = guard, held, actor, loop
	m.epoch++
}

// escape notes a function that is handed on. If nothing turns out to call it, it may still be an entry.
func (m *machine) escape(v *Value) {
	if v.op == opClosure && v.callee.fn != nil && (m.Entry.wires || v.callee.fn.handles || v.callee.fn.reaches&reachesStore != 0) {
		m.escaped = append(m.escaped, v)
	}
}

// key is equal for entries that would run the same code in the same way.
func (e *Entry) key() string {
	var key strings.Builder
	fmt.Fprint(&key, e.Kind, e.Guarded, e.repeats, e.Parent != nil && e.Parent.Kind > Exported)
	budget := 24
	var describe func(*Value, int)
	describe = func(v *Value, depth int) {
		if budget--; v == nil || budget < 0 || depth > 6 {
			return
		}
		switch v.op {
		case opClosure:
			key.WriteString(" " + v.callee.Text)
		case opBoxed:
			key.WriteString(" " + v.typ.Deref().Name)
		case opAddr:
			if kind := v.cell.typ.Kind; kind == flow.Signature || kind == flow.Interface {
				describe(v.cell.value, depth+1)
			}
			for _, field := range v.cell.fields {
				if field.value != nil && (field.typ.Kind == flow.Signature || field.name == "next" || field.name == "Next") {
					describe(field.value, depth+1)
				}
			}
			return
		case opChoice:
		default:
			return
		}
		for _, arg := range v.args {
			describe(arg, depth+1)
		}
	}
	describe(e.callee, 0)
	if !e.detached {
		for _, arg := range e.args {
			if arg.op == opClosure || arg.op == opBoxed && e.callee.callee.Kind == flow.Abstract {
				describe(arg, 1)
			}
		}
	}
	return key.String()
}

// start runs the machine's entry.
func (m *machine) start() {
	e := m.Entry
	m.frame = m.program.outerFrame(e)
	if e.first {
		for _, u := range m.program.order {
			if u.init != nil {
				before := m.guard
				m.enter(u.init, nil, nil, nil)
				m.guard = before
			}
		}
		if e.callee == nil {
			return
		}
	}
	target := m.adopt(e.callee, 0)
	args := m.adoptAll(e.args, 0)
	if e.args == nil {
		args = m.arguments(target)
	}
	result := m.call(target, args, flow.Unknown)
	if result == nil || e.solo {
		return
	}
	if len(e.fronts) > 0 {
		// Middleware that wraps a handler gives the function that serves.
		if inner := m.likely(result); inner.op == opClosure {
			m.call(inner, m.arguments(inner), flow.Unknown)
		}
	} else if e.Kind == Exported {
		m.offer(result)
	}
}

// arguments makes up the arguments of a call from outside.
func (m *machine) arguments(target *Value) []*Value {
	var args []*Value
	for i, t := range target.params() {
		d := m.program.decls[t.Deref().Name]
		if i == 0 && !target.bound && target.callee.fn.Method || d != nil && d.Synced && t.Kind == flow.Pointer {
			args = append(args, m.instance(t, true))
		} else {
			args = append(args, unknown(t))
		}
	}
	return args
}

// offer makes entries of the functions that an exported function returns to its caller.
func (m *machine) offer(result *Value) {
	if result.op == opTuple {
		for _, v := range result.args {
			m.offer(v)
		}
		return
	}
	for _, leaf := range leaves(result) {
		if target := leaf.known(); target.op == opClosure && target.callee.fn != nil && target.callee.fn.handles {
			m.launch(Request, target, nil, true)
		} else if leaf.op == opBoxed {
			for _, method := range m.boundMethods(leaf, func(name string) bool { return name == "ServeHTTP" }) {
				m.launch(Request, method, nil, true)
			}
		}
	}
}

// Borrows reports whether the entry is part of another's work, and was handed values of which it knows less than that one.
func (e *Entry) Borrows() bool { return (e.detached || e.spawn != nil) && e.Parent.Kind != Startup }
