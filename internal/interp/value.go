package interp

import (
	"slices"
	"strconv"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Value is what the machine knows of a Go value. Constants, zeros and plain functions are shared
// among traces, so nothing is ever cached on them.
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
	Names []string
	Event *trace.Event
	// Cell is what an address, or any other pointer, points to.
	Cell *Cell
	// Home is the shared location from which it was loaded.
	Home *Cell
	// Hint is what it probably is. Hints resolve calls and texts, and never decide a branch.
	Hint     *Value
	Callee   *link.Callee
	maker    *trace.Call // of a closure
	typeArgs []*flow.Type
	Handle   Handle
	Origins  []trace.Origin

	derived []*Value // its fields and its length, so that each has one identity
	equals  []equality
}

type equality struct {
	text string
	when cond.Cond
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

func number(n int) *Value { return &Value{Op: trace.OpConst, Type: NumberType, Text: strconv.Itoa(n)} }

func TextValue(s string) *Value { return &Value{Op: trace.OpConst, Type: StringType, Text: s} }

func ZeroOf(t *flow.Type) *Value {
	switch t.Kind {
	case flow.Bool:
		return falseValue
	case flow.Number:
		return zeroNumber
	case flow.String:
		return EmptyText
	}
	return &Value{Op: trace.OpZero, Type: t}
}

func Compose(o trace.Op, t *flow.Type, args ...*Value) *Value {
	v := &Value{Op: o, Type: t, Args: args}
	for _, arg := range args {
		v.Origins, v.Source = MergeOrigins(v.Origins, arg.Origins), v.Source|arg.Source
	}
	return v
}

func Unknown(t *flow.Type, from ...*Value) *Value { return Compose(trace.OpUnknown, t, from...) }

func AddressOf(c *Cell) *Value {
	if c.address == nil {
		c.address = &Value{Op: trace.OpAddr, Type: flow.Unknown, Cell: c}
	}
	return c.address
}

func Boolean(c cond.Cond) *Value {
	switch c {
	case cond.True:
		return TrueValue
	case cond.False:
		return falseValue
	}
	return &Value{Op: trace.OpBool, Type: BoolType, Cond: c}
}

func Tuple(members ...*Value) *Value { return Compose(trace.OpTuple, flow.Unknown, members...) }

// Choice is a where c holds, and b elsewhere. A nil arm is one that cannot be reached.
func Choice(c cond.Cond, a, b *Value) *Value {
	switch {
	case a == nil || c == cond.False && b != nil:
		return b
	case b == nil || c == cond.True || a == b || a.Op == trace.OpConst && b.Op == trace.OpConst && a.Text == b.Text:
		return a
	case a.Op == trace.OpTuple && b.Op == trace.OpTuple && len(a.Args) == len(b.Args):
		members := make([]*Value, len(a.Args))
		for i := range members {
			members[i] = Choice(c, a.Args[i], b.Args[i])
		}
		return Tuple(members...)
	case a.Op == trace.OpZero && b.Op == trace.OpZero:
		return a
	}
	v := Compose(trace.OpChoice, a.Type, a, b)
	v.Cond = c
	return v
}

func MergeOrigins(a, b []trace.Origin) []trace.Origin {
	if len(a) == 0 {
		return b
	}
	for _, origin := range b {
		if len(a) < maxOrigins && !slices.Contains(a, origin) {
			a = append(slices.Clip(a), origin)
		}
	}
	return a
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
