package effects

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
)

// explorer finds a program's entries and traces them, in waves. The traces of one wave run in
// parallel and see only earlier waves, so the result does not depend on timing.
type explorer struct {
	*Program
	known map[string]*Entry
	// credit is the number of instructions that traces may still run at their full budget.
	credit   int
	crowded  func() map[string]bool
	detached []*Entry
	escaped  []*Entry
	blind    []finding.StoreCall
	stores   map[finding.Pos]bool
}

func (p *Program) explore() {
	x := &explorer{Program: p, known: map[string]*Entry{}, stores: map[finding.Pos]bool{}}
	x.crowded = sync.OnceValue(p.crowdedTypes)
	x.credit = programBudget
	for _, fn := range p.functions {
		x.credit += growth * fn.Size
	}
	first := &Entry{Kind: Startup, Name: p.root.Name + ".main", first: true, wires: true}
	if main := p.functions[p.root.Path+".main"]; main != nil && p.isCommand() {
		first.callee = main.value()
	}
	x.drain([]*Entry{first})
	// Code that no trace has reached may still be called from out of sight. The likeliest callers go first.
	for _, unreached := range []func(*function) bool{
		func(fn *function) bool { return x.isAPI(fn) && !fn.Method && fn.unit == p.root && !fn.mentioned() },
		func(fn *function) bool { return x.isAPI(fn) && !fn.Method && !fn.mentioned() },
		func(fn *function) bool { return x.isEntry(fn) && !fn.mentioned() },
		x.isEntry,
	} {
		x.drain(x.unreached(unreached))
	}
	p.markGuarded()
	for _, blind := range x.blind {
		delete(x.stores, blind.Pos)
	}
	for pos := range x.stores {
		p.StoreCalls = append(p.StoreCalls, finding.StoreCall{Pos: pos, Status: finding.Judged})
	}
	p.StoreCalls = finding.MergeStoreCalls(append(p.StoreCalls, x.blind...))
}

func (p *Program) isCommand() bool { return p.root.Name == "main" }

func (p *Program) owns(pkgPath string) bool {
	return pkgPath == p.root.Path || p.project.Owns(p.root.Path, pkgPath)
}

func (f *function) value() *Value { return &Value{op: opClosure, typ: flow.Unknown, callee: f.callee} }

// drain traces entries, those that they start, and then the functions that they handed on and nobody called.
func (x *explorer) drain(wave []*Entry) {
	for {
		for wave = x.fresh(wave); len(wave) > 0; wave = x.fresh(wave) {
			wave = x.runWave(wave)
		}
		waiting := &x.detached
		if len(x.detached) == 0 {
			waiting = &x.escaped
		}
		if len(*waiting) == 0 {
			return
		}
		wave = slices.DeleteFunc(*waiting, func(e *Entry) bool {
			fn := e.callee.callee.fn
			return fn.served || fn.ran && (e.Kind == Startup || !e.detached)
		})
		*waiting = nil
	}
}

// fresh drops the entries that repeat earlier ones.
func (x *explorer) fresh(entries []*Entry) []*Entry {
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		key := e.key()
		earlier := x.known[key]
		if earlier == nil {
			x.known[key] = e
			return false
		}
		earlier.repeats = earlier.repeats || earlier.Parent == e.Parent && e.Kind == Background && e.site != earlier.site
		earlier.routers, earlier.fronts = append(earlier.routers, e.routers...), append(earlier.fronts, e.fronts...)
		return true
	})
}

func (p *Program) traceAll(entries []*Entry) []*machine {
	machines := make([]*machine, len(entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		machines[i] = newMachine(p, entry)
		group.Go(machines[i].run)
	}
	_ = group.Wait() // run returns no error: a failure is a skip
	return machines
}

func (x *explorer) runWave(wave []*Entry) (next []*Entry) {
	const batchSize = 32
	for batch := range slices.Chunk(wave, batchSize) {
		batch = slices.DeleteFunc(slices.Clone(batch), func(e *Entry) bool { return e.detached && e.Kind != Startup && e.callee.callee.fn.served })
		for _, e := range batch {
			e.frugal = x.credit < 0
		}
		next = append(next, x.runBatch(batch)...)
	}
	return next
}

func (x *explorer) runBatch(batch []*Entry) (next []*Entry) {
	for _, m := range x.traceAll(batch) {
		x.credit -= m.steps + m.Work()/16
		x.Skipped = append(x.Skipped, m.skipped...)
		x.takeWiring(m)
		for fn := range m.entered {
			fn.ran, fn.served = true, fn.served || m.Entry.Kind != Startup
			if m.Entry.Kind == Startup {
				x.booted[fn.Func] = true
			}
		}
		for _, o := range m.outings {
			if o.fn.holds = o.fn.holds || o.holds; m.Entry.Kind == Request {
				o.fn.outings++
				if o.refuses {
					o.fn.refusals++
				}
			}
		}
		for _, fn := range m.exposed {
			fn.exposed = true
		}
		x.blind = append(x.blind, m.blind...)
		for _, pos := range m.stores {
			x.stores[pos] = true
		}
		for _, entry := range m.launched {
			if entry.wires = entry.Kind == Startup; entry.detached {
				x.detached = append(x.detached, entry)
			} else {
				next = append(next, entry)
			}
		}
		for _, v := range m.escaped {
			if entry := m.uncalled(v); entry != nil {
				x.escaped = append(x.escaped, entry)
			}
		}
		if len(m.Events) > 0 {
			x.traces = append(x.traces, m.Trace)
		}
	}
	return next
}

// takeWiring keeps the objects and package variables of a trace that builds the program.
func (x *explorer) takeWiring(m *machine) {
	if !m.Entry.wires {
		return
	}
	m.Entry.globals = m.globals
	for _, c := range m.instances {
		if earlier := x.instances[c.typ.Name]; c.typ.Name != "" && (earlier == nil || len(earlier.fields) == 0) {
			x.instances[c.typ.Name] = c
		}
	}
	for name, c := range m.globals {
		if x.variables[name] && (m.Entry.first || c.written()) {
			x.globals[name] = c
		}
	}
}

func (c *cell) written() bool {
	return c.value != nil && c.value.op == opChoice || c.value != nil && c.value.home != c && c.origin == nil || slices.ContainsFunc(c.fields, (*cell).written)
}

// uncalled is the entry for a function that was handed on, should nothing turn out to call it.
func (m *machine) uncalled(v *Value) *Entry {
	fn := v.callee.fn
	if m.entered[fn] > 0 || fn.Size == 0 || fn.reaches&^reachesOutside == 0 && !fn.Indirect && len(fn.Results()) == 0 {
		return nil
	}
	entry := &Entry{Kind: Background, Name: fn.name(), Parent: m.Entry, callee: v}
	switch {
	case fn.handles:
		entry.Kind, entry.repeats = Request, true
	case m.Entry.Kind == Startup:
		entry.Kind, entry.wires = Startup, true
	case !m.Entry.wires:
		return nil
	}
	return entry
}

// run traces the machine's entry. If that fails, the function at which it did is skipped.
func (m *machine) run() error {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case cond.Overflow:
			m.refuse(fmt.Errorf("its conditions need more than %d steps", maxWork))
			m.Events, m.Calls = nil, nil
		default:
			if debugEntries != "" {
				debug.PrintStack()
			}
			m.refuse(fmt.Errorf("internal error: %v", cause))
			m.Events, m.Calls = nil, nil
		}
		m.dump()
		m.finished = true
		m.Shrink()
	}()
	m.start()
	for _, entry := range m.launched {
		entry.elected = entry.spawn != nil && m.Entry.Kind != Startup && m.Elected(entry.spawn) || entry.detached && m.Entry.elected
	}
	return nil
}

// refuse names the current function as skipped.
func (m *machine) refuse(reason error) {
	fn := m.frame.call.Func
	m.skipped = append(m.skipped, finding.Skip{Pos: fn.Pos(nil), Func: fn.Decl, Reason: reason.Error()})
}

// outerFrame is the frame from which an entry is called.
func (p *Program) outerFrame(e *Entry) *frame {
	fn := p.root.init
	if e.callee != nil && e.callee.callee.fn != nil {
		fn = e.callee.callee.fn
	}
	return &frame{fn: &function{Func: fn.Func, unit: fn.unit}, call: &Call{Entry: e, Func: fn.Func, Depth: -1, Guard: cond.True}}
}
