package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Task is an entry that is yet to be traced. It keeps alive the heap of the trace that made it.
type Task struct {
	*trace.Entry
	// Fn is the function that it runs. It is nil for the start of a root that has no main.
	Fn *link.Function
	// Route is what a library puts in front of it, or nil.
	Route Route
	// MaxEvents, if set, is the length past which the trace is of no use. No call is followed from there on.
	MaxEvents int

	callee *Value
	args   []*Value
	// inits lists the packages to initialize first.
	inits []*link.Unit
	// spans lists the locks and transactions that its caller holds.
	spans []*trace.Event
	scope *scope
	// heap is where callee and args lie, until the task is run or dropped.
	heap *arena
	site *flow.Instr
}

// Route is the middleware in front of a handler, of which only the Host knows more.
type Route interface {
	// Key is equal for routes that run the same code.
	Key() string
}

// Main is the task that initializes a root's packages, and runs its main function if it has one.
func (p *Program) Main(root *link.Unit) *Task {
	entry := &trace.Entry{Kind: trace.Startup, Name: root.Name + ".main", Func: root.Init.Func, Root: root.Path, Wires: true}
	task := &Task{Entry: entry, Fn: p.Program.Main(root), inits: p.Beneath(root)}
	if task.Fn != nil {
		task.callee = Closure(task.Fn.Callee)
	}
	return task
}

// NewTask is the task of a function whose caller is out of sight.
func NewTask(entry *trace.Entry, fn *link.Function) *Task {
	entry.Name, entry.Func = fn.Name(), fn.Func
	return &Task{Entry: entry, Fn: fn, callee: Closure(fn.Callee)}
}

func (m *Machine) newTask(kind trace.EntryKind, callee *Value, args []*Value) *Task {
	fn := callee.Callee.Fn
	entry := &trace.Entry{Kind: kind, Name: fn.Name(), Func: fn.Func, Parent: m.Entry, Root: m.Entry.Root, Wires: kind == trace.Startup}
	return &Task{Entry: entry, Fn: fn, callee: callee, args: args, site: m.frame.instr}
}

// Launch makes an entry of each function that v may be, or of those of its methods that are wanted.
func (m *Machine) Launch(kind trace.EntryKind, v *Value, args []*Value, methods func(name string) bool) (tasks []*Task) {
	if m.Entry.Solo {
		return nil
	}
	for _, target := range m.FunctionsIn(v, methods) {
		task := m.newTask(kind, target, args)
		if m.Loop != nil && !m.Loop.Unrolled {
			task.Repeats, task.Loop = true, m.Loop
		}
		tasks = append(tasks, task)
	}
	m.result.Launched = append(m.result.Launched, tasks...)
	return tasks
}

// FunctionsIn lists the program's functions that v may be, or the wanted methods of the values that it may be. methods may be nil.
func (m *Machine) FunctionsIn(v *Value, methods func(name string) bool) (functions []*Value) {
	for _, alt := range m.known(v) {
		switch target := m.Plain(alt.Value); {
		case target.Op == trace.OpClosure && target.Callee.Fn != nil:
			functions = append(functions, target)
		case target.Op == trace.OpClosure && target.Bound: // a method of an interface
			functions = append(functions, m.FunctionsIn(target.Args[0], func(name string) bool { return name == target.Callee.Name })...)
		case methods == nil:
		case alt.Value.Op == trace.OpBoxed:
			functions = append(functions, m.boundMethods(alt.Value, methods)...)
		case alt.Value.Type.Kind == flow.Interface:
			for _, implementation := range m.implementations(alt.Value, alt.Value.Type) {
				functions = append(functions, m.boundMethods(implementation, methods)...)
			}
		}
	}
	return functions
}

// boundMethods binds some of the methods of a value in an interface.
func (m *Machine) boundMethods(v *Value, wanted func(name string) bool) (bound []*Value) {
	for _, fn := range m.Program.MethodsOf(v.Type, wanted) {
		method := &flow.Operand{Kind: flow.Abstract, Text: fn.Symbol, Name: fn.BaseName(), Receiver: "interface", Type: flow.Unknown}
		value := Closure(&link.Callee{Operand: method, Fn: fn}, v)
		value.Bound = true
		bound = append(bound, value)
	}
	return bound
}

// Spawn starts a goroutine. It becomes an entry, and also runs here, where what it was handed is known.
func (m *Machine) Spawn(callee *Value, args []*Value) {
	e := m.Emit(trace.Spawn)
	for _, task := range m.Launch(trace.Background, callee, args, nil) {
		task.Spawn = e
		task.Wires = m.Entry.Wires && !task.Repeats && task.Fn.Reaches(link.Routing) // a server that is built on a goroutine
	}
	if (m.Entry.Wires && m.Entry.Kind != trace.Exported) || m.steps > m.budget()/2 {
		return
	}
	guard, held, actor, loop := m.Guard, m.held, m.actor, m.Loop
	m.held, m.actor = nil, e
	m.Epoch++
	ceiling := m.ceiling
	m.ceiling = min(m.budget(), m.steps+spawnBudget)
	m.Call(callee, args, flow.Unknown)
	m.ceiling = ceiling
	m.Guard, m.held, m.actor, m.Loop = guard, held, actor, loop
	m.Epoch++
}

// escape notes a function that set-up hands on. If nothing turns out to call it, it may still be an entry.
func (m *Machine) escape(v *Value) {
	if m.Entry.Wires && v.Op == trace.OpClosure && v.Callee.Fn != nil {
		m.result.escaped = append(m.result.escaped, v)
	}
}

// Claimed says that a function which was handed on is in the Host's care.
func (m *Machine) Claimed(v *Value) {
	m.result.escaped = slices.DeleteFunc(m.result.escaped, func(escaped *Value) bool { return escaped == v })
}

// Made lists the functions that a trace which wires has handed on, and pointers to the structs that it has allocated.
func (m *Machine) Made() []*Value {
	values := slices.Clone(m.result.escaped)
	for _, c := range m.instances {
		values = append(values, m.Compose(trace.OpBoxed, &flow.Type{Kind: flow.Pointer, Elem: c.Type}, m.AddressOf(c)))
	}
	return values
}

// Key is equal for tasks that would run the same code in the same way.
func (t *Task) Key() string {
	var key strings.Builder
	fmt.Fprint(&key, t.Kind, t.Repeats, t.RunsOnce(), t.Parent != nil && t.Parent.Kind > trace.Exported)
	if t.inits != nil {
		key.WriteString(t.Root)
	}
	if t.Route != nil {
		key.WriteString(t.Route.Key())
	}
	if t.Detached {
		return fmt.Sprint("detached ", t.Fn.Symbol, t.RunsOnce())
	}
	describeCode(&key, t.callee)
	for _, arg := range t.args {
		if !t.Detached && (arg.Op == trace.OpClosure || (arg.Op == trace.OpBoxed && t.callee.Callee.Kind == flow.Abstract)) {
			describeCode(&key, arg)
		}
	}
	return key.String()
}

// Drop says that the task will not be run, and lets go of its maker's heap.
func (t *Task) Drop() {
	t.heap.leave()
	t.heap = nil
}

// Site is the instruction that has launched the task, or nil.
func (t *Task) Site() *flow.Instr { return t.site }

// describeCode spells the functions and the dynamic types within a value, which decide what code a call of it runs.
func describeCode(key *strings.Builder, v *Value) {
	trace.SearchTree(v, codeWithin, func(v *Value) (found, descend bool) {
		switch v.Op {
		case trace.OpClosure:
			key.WriteString(" " + v.Callee.Text)
		case trace.OpBoxed:
			key.WriteString(" " + v.Type.Deref().Name)
		}
		return false, v.Op == trace.OpClosure || v.Op == trace.OpBoxed || v.Op == trace.OpChoice || v.Op == trace.OpAddr
	})
}

func codeWithin(v *Value) (parts []*Value) {
	if v.Op != trace.OpAddr {
		return v.Args
	}
	if kind := v.Cell.Type.Kind; kind == flow.Signature || kind == flow.Interface || kind == flow.Pointer {
		parts = append(parts, v.Cell.Value)
	}
	for _, field := range v.Cell.Fields {
		if field.Type.Kind == flow.Signature || (field.Value != nil && field.Value.Op == trace.OpClosure) {
			parts = append(parts, field.Value)
		}
	}
	return parts
}

// start runs the machine's task.
func (m *Machine) start() {
	task := m.Task
	outer := task.Fn
	if outer == nil {
		outer = task.inits[len(task.inits)-1].Init
	}
	m.frame = &frame{fn: outer, call: &trace.Call{Entry: task.Entry, Func: outer.Func, Depth: -1, Guard: cond.True}}
	for _, u := range task.inits {
		if u.Init != nil {
			m.enter(u.Init, nil, nil, nil)
			m.Guard = cond.True
		}
	}
	if task.callee == nil {
		return
	}
	for _, span := range task.spans {
		m.held = append(m.held, m.Given(span))
	}
	target, args := m.adopt(task.callee), m.AdoptAll(task.args)
	if task.args == nil {
		args = m.Arguments(target)
	}
	for len(target.Args) < task.Fn.Captures { // a literal whose maker is out of sight
		target = Closure(target.Callee, append(slices.Clip(target.Args), m.Unknown(flow.Unknown).From(trace.FromGuess))...)
	}
	m.host.Start(target, args)
}

// Arguments makes up the arguments of a call from outside.
func (m *Machine) Arguments(target *Value) []*Value {
	var args []*Value
	for i, t := range target.Params() {
		d := m.Program.Decl(t.Deref().Name)
		isReceiver := i == 0 && !target.Bound && target.Callee.Fn.Method
		isSynced := d != nil && d.Synced && t.Kind == flow.Pointer
		switch {
		case isReceiver && !m.Entry.Inferred:
			args = append(args, m.Instance(t, true))
		case isSynced && m.Entry.Wires && target.Callee.Fn.Reaches(link.Routing): // the routes are built around it
			args = append(args, m.Instance(t, true))
		case isReceiver, isSynced:
			args = append(args, m.suppose(t, (d != nil && d.Synced) || m.Program.Wired(t.Deref().Name), nil))
		case t.IsContext() || m.Entry.Kind == trace.Startup:
			args = append(args, m.Unknown(t))
		default:
			args = append(args, m.Unknown(t).From(trace.FromInput))
		}
	}
	return args
}
