package interp

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Value is what the machine knows of a Go value. Constants, zeros and plain functions are shared
// among traces, so nothing is ever cached on them. Values are most of what racevet allocates, so a value is kept small.
type Value struct {
	Op trace.Op
	// NonZero says that it is not zero or nil; zeroIsMiss, that it is zero exactly when event finds nothing.
	NonZero, ZeroIsMiss bool
	// IsLength says that it cannot be negative.
	IsLength bool
	Source   trace.Source
	// Bound says that args[0] of a closure is a receiver.
	Bound bool
	Cond  cond.Cond
	Type  *flow.Type
	Text  string
	Args  []*Value
	Event *trace.Event
	// Cell is what an address, or any other pointer, points to.
	Cell *Cell
	// Home is the shared location from which it was loaded.
	Home *Cell
	// Hint is what it probably is. Hints resolve calls and texts, and never decide a branch.
	Hint    *Value
	Callee  *link.Callee
	Origins []trace.Origin

	rare  *rare
	notes *note
}

// rare holds what few values have. It is nil for the rest.
type rare struct {
	// names names the members of a struct, or a constant of an enumeration.
	names  []string
	handle Handle
	// maker is the call that has made a closure.
	maker    *trace.Call
	typeArgs []*flow.Type
}

var nothingRare rare

func (v *Value) details() *rare { return cmp.Or(v.rare, &nothingRare) }

// Names names the members of a struct.
func (v *Value) Names() []string { return v.details().names }

// Handle is the library's object that v is, or is taken for. It is nil for other values.
func (v *Value) Handle() Handle { return v.details().handle }

// WithHandle sets v's handle.
func (v *Value) WithHandle(h Handle) *Value {
	details := *v.details()
	details.handle, v.rare = h, &details
	return v
}

func (v *Value) withNames(names []string) *Value {
	v.rare = &rare{names: names}
	return v
}

// note remembers a value that was derived from another, such as a field or a length, so that it has one
// identity. One with no value remembers where the other equals a constant.
type note struct {
	name  string
	value *Value
	when  cond.Cond
	next  *note
}

// derive gives the value that goes by a name within v, and makes it on first use.
func (m *Machine) derive(v *Value, name string, make func() *Value) *Value {
	for n := v.notes; n != nil; n = n.next {
		if n.value != nil && n.name == name {
			return n.value
		}
	}
	derived := make()
	if derived != nil {
		m.remember(v, note{name: name, value: derived})
	}
	return derived
}

func (m *Machine) remember(v *Value, n note) {
	n.next, v.notes = v.notes, m.arena.notes.one()
	*v.notes = n
}

// equalities yields the constants with which v has been compared, the latest first, and where it equals each.
func (v *Value) equalities(yield func(text string, when cond.Cond) bool) {
	for n := v.notes; n != nil && (n.value != nil || yield(n.name, n.when)); {
		n = n.next
	}
}

const maxOrigins = 16

var (
	BoolType   = &flow.Type{Kind: flow.Bool, Elem: flow.Unknown}
	NumberType = &flow.Type{Kind: flow.Number, Elem: flow.Unknown}
	StringType = &flow.Type{Kind: flow.String, Elem: flow.Unknown}

	NilValue   = &Value{Op: trace.OpZero, Type: flow.Unknown}
	TrueValue  = &Value{Op: trace.OpConst, Type: BoolType, Text: "true"}
	falseValue = &Value{Op: trace.OpConst, Type: BoolType, Text: "false"}
	zeroNumber = number(0)
	OneNumber  = number(1)
	EmptyText  = TextValue("")
	// MissError stands for every library's not-found error.
	MissError = &Value{Op: trace.OpError, Type: flow.Unknown, Text: "missing"}
)

// smallNumbers are shared, as most lengths and indexes are among them.
var smallNumbers = func() (values [64]Value) {
	for n := range values {
		values[n] = Value{Op: trace.OpConst, Type: NumberType, Text: strconv.Itoa(n)}
	}
	return values
}()

func number(n int) *Value {
	if 0 <= n && n < len(smallNumbers) {
		return &smallNumbers[n]
	}
	return &Value{Op: trace.OpConst, Type: NumberType, Text: strconv.Itoa(n)}
}

func TextValue(s string) *Value { return &Value{Op: trace.OpConst, Type: StringType, Text: s} }

// ZeroOf is the zero value of a type.
func (m *Machine) ZeroOf(t *flow.Type) *Value {
	if zero := plainZero(t); zero != nil {
		return zero
	}
	return m.NewValue(Value{Op: trace.OpZero, Type: t})
}

// plainZero is the zero of a boolean, a number or a string, and nil for other types.
func plainZero(t *flow.Type) *Value {
	switch t.Kind {
	case flow.Bool:
		return falseValue
	case flow.Number:
		return zeroNumber
	case flow.String:
		return EmptyText
	}
	return nil
}

func (m *Machine) Compose(o trace.Op, t *flow.Type, args ...*Value) *Value {
	v := m.arena.values.one()
	v.Op, v.Type, v.Args = o, t, m.arena.lists.copyOf(args)
	for _, arg := range args {
		v.Origins, v.Source = MergeOrigins(v.Origins, arg.Origins), v.Source|arg.Source
	}
	return v
}

func (m *Machine) Unknown(t *flow.Type, from ...*Value) *Value {
	return m.Compose(trace.OpUnknown, t, from...)
}

func (m *Machine) AddressOf(c *Cell) *Value {
	if c.address == nil {
		c.address = m.arena.values.one()
		c.address.Op, c.address.Type, c.address.Cell = trace.OpAddr, flow.Unknown, c
	}
	return c.address
}

func (m *Machine) Boolean(c cond.Cond) *Value {
	switch c {
	case cond.True:
		return TrueValue
	case cond.False:
		return falseValue
	}
	return m.NewValue(Value{Op: trace.OpBool, Type: BoolType, Cond: c})
}

func (m *Machine) Tuple(members ...*Value) *Value {
	return m.Compose(trace.OpTuple, flow.Unknown, members...)
}

// Choice is a where c holds, and b elsewhere. A nil arm is one that cannot be reached.
func (m *Machine) Choice(c cond.Cond, a, b *Value) *Value {
	switch {
	case a == nil || c == cond.False && b != nil:
		return b
	case b == nil || c == cond.True || a == b || a.Op == trace.OpConst && b.Op == trace.OpConst && a.Text == b.Text:
		return a
	case a.Op == trace.OpTuple && b.Op == trace.OpTuple && len(a.Args) == len(b.Args):
		members := make([]*Value, 0, 4)
		for i := range a.Args {
			members = append(members, m.Choice(c, a.Args[i], b.Args[i]))
		}
		return m.Tuple(members...)
	case a.Op == trace.OpZero && b.Op == trace.OpZero:
		return a
	}
	v := m.arena.values.one()
	v.Op, v.Type, v.Cond, v.Args = trace.OpChoice, a.Type, c, m.arena.lists.take(2)
	v.Args[0], v.Args[1] = a, b
	v.Origins, v.Source = MergeOrigins(a.Origins, b.Origins), a.Source|b.Source
	return v
}

// MergeOrigins joins two lists, which it never changes.
func MergeOrigins(a, b []trace.Origin) []trace.Origin {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 || len(a) >= maxOrigins || (&a[0] == &b[0] && len(a) >= len(b)) {
		return a
	}
	var room [maxOrigins]trace.Origin
	added := room[: 0 : maxOrigins-len(a)]
	for _, origin := range b {
		if len(added) < cap(added) && !slices.Contains(a, origin) {
			added = append(added, origin)
		}
	}
	if len(added) == 0 {
		return a
	}
	return slices.Concat(a, added)
}

// Known looks through hints and interfaces.
func (v *Value) Known() *Value {
	for {
		switch {
		case v.Hint != nil:
			v = v.Hint
		case v.Op == trace.OpBoxed:
			v = v.Args[0]
		default:
			return v
		}
	}
}

func (v *Value) Unboxed() *Value {
	for v.Op == trace.OpBoxed {
		v = v.Args[0]
	}
	return v
}

func (v *Value) IsZeroConst() bool { return trace.IsZeroLiteral(v.Op, v.Type, v.Text) }

func (v *Value) Integer() (int, bool) {
	if v.Op != trace.OpConst || v.Type.Kind != flow.Number {
		return 0, false
	}
	n, err := strconv.Atoi(v.Text)
	return n, err == nil
}

// Constant gives v's text if it is a constant. A nil is "null".
func (v *Value) Constant() (string, bool) {
	if v == nil {
		return "", false
	}
	if v = v.Unboxed(); v.Op == trace.OpZero {
		return "null", true
	}
	return v.Text, v.Op == trace.OpConst
}

// IsZero reports whether v is the constant zero, false, empty string or nil.
func (v *Value) IsZero() bool { return v != nil && v.Unboxed().IsZeroConst() }

// Search looks among the values of which v is made for one that visit accepts.
func (v *Value) Search(visit func(*Value) (found, descend bool)) bool {
	return trace.SearchTree(v, func(v *Value) []*Value { return v.Args }, visit)
}

func (v *Value) carriesError() bool {
	return v.Search(func(v *Value) (bool, bool) { return v.Op == trace.OpError || v.Type.Failure, true })
}

// dependent reports whether v is one thing on some paths and another on others.
func (v *Value) dependent() bool { return v != nil && (v.Op == trace.OpChoice || v.Op == trace.OpBool) }

// Members lists the members of a tuple, or else v itself.
func (v *Value) Members() []*Value {
	if v.Op == trace.OpTuple {
		return v.Args
	}
	return []*Value{v}
}
