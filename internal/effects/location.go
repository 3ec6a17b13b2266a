package effects

import (
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// Overlaps reports whether two events of one trace touch the same data.
func (e *Event) Overlaps(other *Event) bool {
	if e.Resource.Store != other.Resource.Store {
		return false
	}
	if e.Resource.Store != catalog.Memory {
		return e.Resource == other.Resource
	}
	if e.place == nil || other.place == nil {
		return false
	}
	a, b := e.place, other.place
	return a == b || a.object == b.object && (a.inside(b) || b.inside(a))
}

// Fills reports whether e writes into the value that an earlier write put in place.
func (e *Event) Fills(earlier *Event) bool {
	return e.Kind == Write && e.Inside(earlier)
}

// Inside reports whether e touches something within the value that another event touches.
func (e *Event) Inside(outer *Event) bool {
	return e.target != nil && outer.target != nil && e.target != outer.target && e.target.inside(outer.target)
}

// Publishes reports whether e makes a new object reachable.
func (e *Event) Publishes() bool {
	return e.Kind == Write && e.Value != nil && e.Value.cell != nil && e.target != nil && e.Value.cell.holder == e.target && !e.Value.cell.outside
}

// Sibling reports whether two events touch fields of one object, or variables of one package.
func (e *Event) Sibling(other *Event) bool {
	if e.place == nil || other.place == nil {
		return false
	}
	a, b := e.place, other.place
	return a.object == b.object || a.root.name != "" && b.root.name != "" && e.Call.Func.Package() == other.Call.Func.Package()
}

// Fresh reports whether e touches an object that its own trace made.
func (e *Event) Fresh() bool { return e.target != nil && !e.target.outside }

// Type is the type of the location that e touches.
func (e *Event) Type() *flow.Type {
	if e.target == nil {
		return flow.Unknown
	}
	return e.target.typ
}

// Field is the name of the field or variable that e touches, without its type or package.
func (e *Event) Field() string { return e.Label[strings.LastIndexByte(e.Label, '.')+1:] }
