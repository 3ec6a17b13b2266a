package effects

import (
	"slices"
	"strings"
)

// A method with more instructions or effects than these is no getter or setter, but a step of a state machine.
const maxSoloSize, maxSoloEvents = 400, 96

// Memoizers gives, for each type that seems to cache something in a field, the traces of its
// methods, each run alone on a receiver of which nothing is known. One rule alone may use them.
func (p *Program) Memoizers() [][]*Trace { return p.memoizers }

func (p *Program) traceMemoizers() {
	for _, u := range p.order {
		if u.fake || !p.owns(u.Path) {
			continue
		}
		for _, methods := range u.memoizers() {
			entries := make([]*Entry, len(methods))
			for i, fn := range methods {
				entries[i] = &Entry{Kind: Exported, Name: fn.name(), callee: fn.value(), solo: true, Inner: !fn.Exported && fn.calledOnlyBy(methods)}
			}
			var traces []*Trace
			for _, m := range p.traceAll(entries) {
				if p.Skipped = append(p.Skipped, m.skipped...); len(m.Calls) > 0 && len(m.Events) <= maxSoloEvents {
					traces = append(traces, m.Trace)
				}
			}
			p.memoizers = append(p.memoizers, traces)
		}
	}
}

func (u *unit) memoizers() [][]*function {
	var groups [][]*function
	byReceiver := map[string]int{}
	for _, fn := range u.funcs {
		if !fn.Method || fn.Size == 0 || fn.Size > maxSoloSize || u.Notes.Generated(fn.File) {
			continue
		}
		receiver := fn.Params()[0].Deref().Name
		if _, ok := byReceiver[receiver]; !ok {
			byReceiver[receiver], groups = len(groups), append(groups, nil)
		}
		groups[byReceiver[receiver]] = append(groups[byReceiver[receiver]], fn)
	}
	return slices.DeleteFunc(groups, func(methods []*function) bool {
		return !slices.ContainsFunc(methods, func(fn *function) bool { return fn.Memoizes })
	})
}

// calledOnlyBy reports whether fn serves only the methods of its own type, or its construction.
func (f *function) calledOnlyBy(methods []*function) bool {
	return !slices.ContainsFunc(f.callers, func(caller *function) bool {
		return caller.unit != nil && caller.Method && !slices.Contains(methods, caller) || caller.handles && !caller.Method
	})
}

// Root is the call of the trace's entry.
func (t *Trace) Root() *Call { return t.Calls[len(t.Calls)-1] }

// ReceiverPath spells the fields that lead from a solo trace's receiver to what e touches, or gives "" if it is elsewhere.
func (e *Event) ReceiverPath() string {
	var names []string
	c := e.target
	for depth := 0; c != nil && c.up() != nil && depth < 16; c, depth = c.up(), depth+1 {
		if c.parent != nil && c.key == nil && c.name != pointee {
			names = append(names, c.name)
		}
	}
	if c == nil || c.typ.Name == "" || c.typ.Name != e.Call.Entry.callee.callee.fn.Params()[0].Deref().Name || c.name != "" {
		return ""
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

// ReplacesReceiver reports whether a write in a solo trace assigns the whole receiver.
func (e *Event) ReplacesReceiver() bool {
	return e.target != nil && e.target.up() == nil && e.target.name == "" && e.target.typ.Name == Outermost(e).Func.Params()[0].Deref().Name
}
