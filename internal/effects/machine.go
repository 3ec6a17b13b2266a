package effects

import (
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
)

// machine interprets one entry along all its paths at once, and so fills a Trace.
type machine struct {
	*Trace
	program *Program
	frame   *frame
	// guard is the condition of the current path. While each narrows it, path holds the condition before.
	guard, path cond.Cond
	held        []*Event
	loop        *Loop
	// maker is the call that made the function value which is about to run.
	maker    *Call
	deferral *Deferral
	actor    *Event
	// cancelled holds where a context was seen to be done.
	cancelled cond.Cond
	// epoch rises wherever goroutines synchronize.
	epoch int
	steps int
	// handlerSteps is the work of the handler after which the entry is named.
	handlerSteps int

	related  map[atomKey]cond.Cond
	globals  map[string]*cell
	mirrors  map[*cell]*cell
	pointees map[*cell]*cell
	adopted  map[*Value]*Value
	loads    map[*Event]*Event
	entered  map[*function]int

	// What the program takes over when the trace is done.
	launched  []*Entry
	escaped   []*Value
	instances []*cell
	outings   []outing
	exposed   []*function
	blind     []finding.StoreCall
	skipped   []finding.Skip
	stores    []finding.Pos
}

func newMachine(p *Program, entry *Entry) *machine {
	return &machine{
		Trace:   &Trace{Entry: entry, Table: cond.NewTable(maxWork), atoms: make([]atom, 1)},
		program: p, guard: cond.True,
		related: map[atomKey]cond.Cond{}, globals: map[string]*cell{}, mirrors: map[*cell]*cell{}, pointees: map[*cell]*cell{},
		loads: map[*Event]*Event{}, adopted: map[*Value]*Value{}, entered: map[*function]int{},
	}
}

// emit records an effect of the current instruction.
func (m *machine) emit(kind Kind) *Event {
	e := &Event{
		Kind: kind, Index: len(m.Events), Guard: m.guard, Path: m.path, Within: m.within(),
		Loop: m.loop, Deferral: m.deferral, Actor: m.actor, Call: m.frame.call, instr: m.frame.instr,
	}
	if e.Path == cond.False {
		e.Path = e.Guard
	}
	m.Events = append(m.Events, e)
	return e
}

func (m *machine) within() []*Event {
	var spans []*Event
	for _, span := range m.held {
		if m.Meet(span.open, m.guard) {
			spans = append(spans, span)
		}
	}
	return spans
}

func (m *machine) pos() finding.Pos { return m.frame.call.Func.Pos(m.frame.instr) }

// cannotRead notes a store call that the engine does not understand.
func (m *machine) cannotRead(reason string) {
	cause := finding.UnreadText
	if strings.HasPrefix(reason, "the catalog") {
		cause = finding.UnknownLibrary
	}
	m.blind = append(m.blind, finding.StoreCall{Pos: m.pos(), Status: finding.Unjudged, Cause: cause, Detail: reason})
}

// opaque is the result of code that is not followed: unknown, and derived from all that it is given.
func (m *machine) opaque(t *flow.Type, name string, args []*Value) *Value {
	v := &Value{op: opUnknown, typ: t, text: name, args: args}
	for _, arg := range args {
		v.origins = mergeOrigins(v.origins, m.reached(arg, 3))
	}
	if t.Kind != flow.Results {
		return v
	}
	members := make([]*Value, len(t.Args))
	for i, member := range t.Args {
		members[i] = &Value{op: opUnknown, typ: member, text: name + string(rune('0'+i)), args: args, origins: v.origins}
	}
	return tuple(members...)
}
