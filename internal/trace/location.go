package trace

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
)

// Location is a variable, a field or an element in memory.
type Location struct {
	*Object
	// Parent is the struct or the container that it is part of; nil for a whole object.
	Parent *Location
	// Name is that of a field or a variable, and Class the one by which every trace knows it, such as Type.field.
	Name, Class string
	Type        *flow.Type
	// Item says that it is an element of a container, or the content of a pointer or an atomic.
	Item bool
}

// Object is one allocation.
type Object struct {
	Root *Location
	// Holder is the shared location that points to it.
	Holder *Location
	// Outside says that it is older than the trace.
	Outside bool
	// Owner is the entry that made it, within Loop. It is nil for a package variable, and for what a caller passes in.
	Owner *Entry
	Loop  *Loop
	// Supposed is set where the pointer to it was lost, so that it was made up from a type, or is reached through
	// such an object. It names that type.
	Supposed string
}

// Use is a call of a method whose type seems to cache something in a field.
type Use struct {
	Method   *flow.Func
	Receiver *Location
	Guard    cond.Cond
	Loop     *Loop
}

// maxHolders bounds a walk through holders, which may form a cycle.
const maxHolders = 16

// Path yields l, and then each location through which it is reached.
func (l *Location) Path() iter.Seq[*Location] {
	return func(yield func(*Location) bool) {
		for depth := 0; l != nil && depth < maxHolders && yield(l); depth++ {
			l = cmp.Or(l.Parent, l.Holder)
		}
	}
}

// Inside reports whether l is reached through outer, or is outer.
func (l *Location) Inside(outer *Location) bool {
	for at := range l.Path() {
		if at == outer {
			return true
		}
	}
	return false
}

// OtherDatabase reports whether two events use handles that one struct, or one package, keeps apart.
func OtherDatabase(a, b *Event) bool {
	x, y := a.Pool, b.Pool
	return x != nil && y != nil && x != y && x.Parent == y.Parent && x.Type.Deref().Name == y.Type.Deref().Name
}

// Overlaps reports whether two events of one trace touch the same data.
func (e *Event) Overlaps(other *Event) bool {
	if e.Resource.Store != other.Resource.Store {
		return false
	}
	if e.Resource.Store != state.Memory {
		return e.Resource == other.Resource
	}
	if e.Named == nil || other.Named == nil {
		return false
	}
	a, b := e.Named, other.Named
	return a == b || a.Object == b.Object && (a.Inside(b) || b.Inside(a)) || inOneShard(e, other)
}

// inOneShard reports whether two events use one key in maps that are picked from one list. It is the key that picks them.
//
//	m.shards[hash(key)%n].items[key]
func inOneShard(a, b *Event) bool {
	if a.Key == nil || a.Resource != b.Resource || a.Key.IsConstant() || !Same(a.Key, b.Key) {
		return false
	}
	list := a.Named.list()
	return list != nil && list == b.Named.list()
}

// list is the nearest slice or array through which l is reached, or nil.
func (l *Location) list() *Location {
	for at := range l.Path() {
		if at.Item && at.Parent != nil && (at.Parent.Type.Kind == flow.Slice || at.Parent.Type.Kind == flow.Array) {
			return at.Parent
		}
	}
	return nil
}

// SameKey reports whether two events of one trace and one key pattern can be about the same data.
func SameKey(a, b *Event) bool {
	if a.Query == nil && b.Query == nil && Differ(a.Part, b.Part) {
		return false
	}
	spelled := a.Resource.Name != AnyKey && !strings.HasPrefix(a.Resource.Name, "{")
	return Same(a.Key, b.Key) || (spelled && !Differ(a.Key, b.Key))
}

// Fills reports whether e writes into the value that an earlier write put in place.
func (e *Event) Fills(earlier *Event) bool {
	return e.Kind == Write && e.Inside(earlier)
}

// Inside reports whether e touches something within the value that another event touches.
func (e *Event) Inside(outer *Event) bool {
	return e.Target != nil && outer.Target != nil && e.Target != outer.Target && e.Target.Inside(outer.Target)
}

// Publishes reports whether e makes a new object reachable.
func (e *Event) Publishes() bool {
	return e.Kind == Write && e.Value != nil && e.Value.Place != nil && e.Target != nil && e.Value.Place.Holder == e.Target && !e.Value.Place.Outside
}

// Sibling reports whether two events touch fields of one object, or variables of one package.
func (e *Event) Sibling(other *Event) bool {
	if e.Named == nil || other.Named == nil {
		return false
	}
	a, b := e.Named, other.Named
	return a.Object == b.Object || a.Root.Name != "" && b.Root.Name != "" && e.Call.Func.Package() == other.Call.Func.Package()
}

// Fresh reports whether e touches an object that its own trace made.
func (e *Event) Fresh() bool { return e.Target != nil && !e.Target.Outside }

// Type is the type of the location that e touches.
func (e *Event) Type() *flow.Type {
	if e.Target == nil {
		return flow.Unknown
	}
	return e.Target.Type
}

// Field is the name of the field or variable that e touches, without its type or package.
func (e *Event) Field() string { return e.Label[strings.LastIndexByte(e.Label, '.')+1:] }

// ReceiverPath spells the fields that lead from a solo trace's receiver to what e touches, or gives "" if it is elsewhere.
func (e *Event) ReceiverPath() string {
	var names []string
	var top *Location
	for top = range e.Target.Path() {
		if top.Parent != nil && !top.Item {
			names = append(names, top.Name)
		}
	}
	if !e.Call.Entry.receives(top) {
		return ""
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

// ReplacesReceiver reports whether a write in a solo trace assigns the whole receiver.
func (e *Event) ReplacesReceiver() bool { return e.Call.Entry.receives(e.Target) }

func (e *Entry) receives(l *Location) bool {
	whole := l != nil && l.Parent == nil && l.Holder == nil && l.Name == ""
	return whole && l.Type.Name != "" && l.Type.Name == e.Func.Params()[0].Deref().Name
}
