// Package interp runs one entry of a program along all its paths at once, and records its trace.
//
// It knows Go: the heap, calls, branches, loops, defers, goroutines and channels. It knows no library and
// no rule. A call of a library goes to a Host, which records what that does to shared state.
//
// One heap serves every path. A write under a condition makes a cell's value a choice, "this where the
// Guard holds, else the old value", and a branch on a choice is a branch on its condition.
//
// Where the machine does not know a value, or cannot afford to keep it, it widens to an unknown one. That
// keeps every real path, and may add impossible ones. A call that it cannot afford becomes a Task of its own.
package interp

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Machine interprets one Task.
type Machine struct {
	*trace.Trace
	Task    *Task
	Program *Program
	host    Host
	frame   *frame
	// Guard is the condition of the current path. While each narrows it, path holds the condition before.
	Guard, path cond.Cond
	// held lists the locks and transactions that are open on some path.
	held []*trace.Event
	Loop *trace.Loop
	// maker is the call that made the function value which is about to run.
	maker    *trace.Call
	deferral *trace.Deferral
	actor    *trace.Event
	// Cancelled holds where a context was seen to be done.
	Cancelled cond.Cond
	// Epoch rises wherever goroutines synchronize.
	Epoch int
	// steps counts the instructions that it has run, and spent those beneath the calls that it followed for each reason.
	steps int
	spent [inPlace + 1]int
	// ceiling is the number of steps at which the running part of a request has used up its budget, or 0.
	ceiling      int
	inMiddleware bool
	// handlerSteps is the work of the handler after which the entry is named.
	handlerSteps int
	// runsOnce says that the entry runs once, as the program starts.
	runsOnce   bool
	variant    *trace.Variant
	identities map[*Value]int
	// crowd is set while the current call is one of too many alternatives to follow.
	crowd *crowd
	// adopting is the depth within a value of an earlier trace that is being copied.
	adopting int

	arena *arena
	*scratch
	globals  map[string]*Cell
	mirrors  map[*Cell]*Cell
	pointees map[*Cell]*Cell
	adopted  map[*Value]*Value
	loads    map[*trace.Event]*trace.Event
	// earlierLoads lists the loads that are reads.
	earlierLoads []*trace.Event
	returned     []returned
	outlines     []*trace.Term
	located      []*Cell
	instances    []*Cell
	result       Result
}

// Host models the libraries for one machine.
type Host interface {
	// Start runs the task's function, behind whatever a library puts in front of it.
	Start(target *Value, args []*Value) *Value
	// CallLibrary carries out a function that is not the program's own, or that the settings describe.
	CallLibrary(c *link.Callee, args []*Value, typeArgs []*flow.Type, result *flow.Type) *Value
	// Summarize records what one of the program's functions is known to do, where it is not followed.
	Summarize(fn *link.Function, args []*Value, result *Value) *Value
	// Field gives a field of a loaded record or of a library's object, and FieldAddress its address. They give nil for other values.
	Field(v *Value, name string, t *flow.Type) *Value
	FieldAddress(pointer *Value, name string, t *flow.Type) *Value
	// Adopt translates a handle of an earlier trace.
	Adopt(handle *Value) *Value
	// Finish is called when the entry has run, while the heap is still there.
	Finish()
}

// Handle is a library's object, of which only the Host knows more.
type Handle interface {
	// Blank reports whether an entry has just made it, and has put nothing in it yet.
	Blank(maker *trace.Entry) bool
	// Fillable reports whether it is a container that the program may publish and then fill.
	Fillable() bool
	// IsQuery reports whether it is a query that is being built, and so may hold a caller's values.
	IsQuery() bool
	// Subject names the table or the model to which it is bound, if any.
	Subject() string
	// Absent holds where it is nil.
	Absent() cond.Cond
	// FoundIn tells it the shared location from which it was loaded.
	FoundIn(holder *Cell)
}

// Result is what a run leaves behind.
type Result struct {
	Trace *trace.Trace
	// Steps counts the instructions that were run.
	Steps int
	// Launched lists the entries that it has started or registered, and the calls that it could not afford.
	Launched []*Task
	// Escaped lists the function values that it has made and not called. Only a trace that wires keeps them.
	Escaped []*Task
	// Entered lists the functions that were followed, and Worked those that a worker's loop runs in an entry that itself runs once.
	Entered, Worked []*link.Function
	// Exposed lists the exported methods that were called as an outsider would call them.
	Exposed []*link.Function
	// Remade names the types of which set-up has made an object, and this trace another.
	Remade  []string
	Skipped []finding.Skip
	// RuledOut holds the branches that a constant has ruled out, in the functions that reach a store.
	RuledOut map[link.Branch]bool

	escaped   []*Value
	scope     *scope
	instances []*Cell
}

// Run traces a task. An internal fault skips the function that met it, and loses the trace.
func (p *Program) Run(task *Task, newHost func(*Machine) Host) (result *Result) {
	m := &Machine{
		Trace: &trace.Trace{Entry: task.Entry, Table: cond.NewTable()}, Task: task, Program: p, runsOnce: task.RunsOnce(), Guard: cond.True,
		arena: newArena(task), scratch: takeScratch(len(p.Functions)),
		globals: map[string]*Cell{}, mirrors: map[*Cell]*Cell{}, pointees: map[*Cell]*Cell{},
		loads: map[*trace.Event]*trace.Event{}, adopted: map[*Value]*Value{}, identities: map[*Value]int{},
	}
	m.host = newHost(m)
	defer func() {
		if cause := recover(); cause != nil {
			if p.Debug {
				debug.PrintStack()
			}
			m.Refuse(fmt.Errorf("internal error: %v", cause))
			m.Events, m.returned = nil, nil
		}
		result = m.finish()
	}()
	m.start()
	m.host.Finish()
	return nil
}

// Refuse names the current function as skipped.
func (m *Machine) Refuse(reason error) {
	fn := m.frame.call.Func
	m.result.Skipped = append(m.result.Skipped, finding.Skip{Pos: fn.Pos(nil), Func: fn.Decl, Reason: reason.Error()})
}

// Emit records an effect of the current instruction.
func (m *Machine) Emit(kind trace.Kind) *trace.Event {
	e := &trace.Event{
		Kind: kind, Index: len(m.Events), Guard: m.Guard, Path: cmp.Or(m.path, m.Guard), Within: m.Within(),
		Loop: m.Loop, Deferral: m.deferral, Actor: m.actor, Call: m.frame.call, Instr: m.frame.instr, Variant: m.variant,
	}
	for _, span := range e.Within {
		if m.avoidable(span) {
			e.Sometimes = append(e.Sometimes, span)
		}
	}
	m.Events = append(m.Events, e)
	return e
}

// Pos is the place of the current instruction.
func (m *Machine) Pos() finding.Pos { return m.frame.call.Func.Pos(m.frame.instr) }

// CurrentCall is the call that is running.
func (m *Machine) CurrentCall() *trace.Call { return m.frame.call }

// Opaque is the result of code that is not followed: unknown, and derived from all that it is given.
func (m *Machine) Opaque(t *flow.Type, name string, args []*Value) *Value {
	v := m.NewValue(Value{Op: trace.OpUnknown, Type: t, Text: name, Args: args})
	for _, arg := range args {
		v.Origins, v.Source = MergeOrigins(v.Origins, m.Reached(arg, 3)), v.Source|arg.Source
	}
	if t.Kind != flow.Results {
		return v
	}
	members := m.arena.lists.take(len(t.Args))
	for i, member := range t.Args {
		members[i] = m.NewValue(Value{Op: trace.OpUnknown, Type: member, Text: name + string(rune('0'+i)), Args: args, Origins: v.Origins, Source: v.Source})
	}
	return m.Tuple(members...)
}

// From marks an opaque result as coming from a source.
func (v *Value) From(source trace.Source) *Value {
	for _, member := range v.Members() {
		member.Source |= source
	}
	return v
}
