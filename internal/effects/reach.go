package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// reach is the set of things that a function, or anything that it may call, does.
type reach uint8

const (
	reachesStore   reach = 1 << iota // a table or a key
	reachesSync                      // a lock, an atomic or a goroutine
	reachesEntry                     // registers a handler or a listener, or answers a request
	reachesGlobal                    // a package variable that changes
	reachesWrite                     // writes memory that it did not allocate
	reachesOutside                   // I/O
)

const maxWeight = 1 << 20

func (c *callee) reaches() reach {
	switch action := c.library.Action; {
	case c.declared != nil, c.library.Has(catalog.Unread), action >= catalog.Access && c.library.Library.Store != catalog.Memory:
		return reachesStore
	case action >= catalog.Access, action >= catalog.Lock && action <= catalog.Go:
		return reachesSync
	case action >= catalog.Listen:
		return reachesEntry
	case action == catalog.Decode:
		return reachesWrite
	case action == catalog.Outside && c.fn == nil && c.Kind == flow.Function && c.library.Library == nil && sqlMethods[c.Name]:
		return reachesStore | reachesOutside // its arguments will tell
	case action == catalog.Outside && c.fn == nil && c.Kind == flow.Function:
		return reachesOutside
	}
	return 0
}

// summarize works out what each function reaches, on the graph of who mentions whom.
// A call through an interface mentions every method of that name.
func (p *Program) summarize() {
	byName := map[string]*function{}
	hub := func(name string) *function {
		if byName[name] == nil {
			byName[name] = &function{Func: &flow.Func{}}
		}
		return byName[name]
	}
	var pending []*function
	for _, u := range p.order {
		observes := catalog.Observes(u.Name)
		for _, fn := range u.funcs {
			fn.observes, pending = observes, append(pending, fn)
			p.summarizeOwn(fn, hub)
			if fn.Method {
				fn.callers = append(fn.callers, hub((&flow.Type{Name: fn.Decl}).Base()))
			}
		}
	}
	for len(pending) > 0 {
		fn := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		passed := fn.reaches
		if fn.observes = fn.observes && passed&reachesStore == 0; fn.observes {
			continue
		}
		for _, caller := range fn.callers {
			if caller.reaches|passed != caller.reaches {
				caller.reaches, pending = caller.reaches|passed, append(pending, caller)
			}
		}
	}
	for _, u := range p.order {
		for _, fn := range u.funcs {
			weigh(fn)
		}
	}
}

func (p *Program) summarizeOwn(fn *function, hub func(string) *function) {
	if fn.Writes {
		fn.reaches |= reachesWrite
	}
	if fn.Concurrent {
		fn.reaches |= reachesSync
	}
	for _, id := range fn.Uses {
		o := fn.unit.Operands[id]
		if o.Kind == flow.Variable {
			if p.mutated[o.Text] {
				fn.reaches |= reachesGlobal
			}
			continue
		}
		c := fn.unit.values[id].callee
		fn.reaches |= c.reaches()
		if c.fn != nil {
			c.fn.callers = append(c.fn.callers, fn)
		} else if o.Kind == flow.Abstract && (p.units[o.Package] != nil || c.library.Action == catalog.Outside || c.library.Action == catalog.Delegate) {
			hub(o.Name).callers = append(hub(o.Name).callers, fn)
			for _, t := range p.adapted[o.Type.Name] {
				fn.reaches |= (&callee{Operand: o, library: p.libraryOf(t).Lookup(t.Deref().Base(), o.Name)}).reaches()
			}
			if p.units[o.Package] != nil && sqlMethods[o.Name] {
				fn.reaches |= reachesStore
			}
		}
	}
}

// sqlMethods holds the names by which a project's own interface mirrors a database handle.
var sqlMethods = map[string]bool{
	"Exec": true, "ExecContext": true, "Query": true, "QueryContext": true, "QueryRow": true, "QueryRowContext": true,
	"GetContext": true, "SelectContext": true, "NamedExecContext": true,
}

func weigh(fn *function) int {
	if fn.weight == 0 {
		fn.weight = lightWeight + 1 // for a function that calls itself
		weight := 1 + fn.Size
		for _, id := range fn.Uses {
			if v := fn.unit.values[id]; v != nil && v.callee.fn != nil && !v.callee.fn.observes {
				weight += weigh(v.callee.fn)
			}
		}
		fn.weight = min(weight, maxWeight)
	}
	return fn.weight
}

// mentioned reports whether any function names fn, or calls a method of its name through an interface.
func (f *function) mentioned() bool {
	for _, caller := range f.callers {
		if caller != f && (caller.unit != nil || len(caller.callers) > 0) {
			return true
		}
	}
	return false
}

// dispatched reports whether code that runs after start-up calls a method of fn's name through an interface.
func (f *function) dispatched() bool {
	return slices.ContainsFunc(f.callers, func(hub *function) bool {
		return hub.unit == nil && slices.ContainsFunc(hub.callers, func(caller *function) bool { return caller.served })
	})
}
