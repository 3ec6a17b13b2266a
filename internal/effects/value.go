package effects

import (
	"slices"
	"strconv"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

type op uint8

const (
	opUnknown op = iota // computed from args in some way
	opConst             // text
	opZero              // nil, or a zero struct
	opError             // a particular error; text names a library's; args are wrapped
	opAddr              // of cell
	opStruct            // args[0], or cell, with the members names replaced by args[1:]
	opClosure           // callee, with args bound
	opBoxed             // args[0], of type typ, in an interface
	opChoice            // args[0] where cond holds, else args[1]
	opBool              // cond
	opTuple             // args
	opResult            // of event; text is a column
	opRow               // the record that event loaded
	opField             // text of args[0]
	opChanged           // args[0] changed by args[1:]; text is the operator
	opText              // args, joined
	opEncoded           // args[0], serialized
	opCounter           // a loop's counter, which starts at args[0]
	opContext           // args[0] with the key args[1] set to args[2]
	opHandle            // a library's object
)

// Origin is a read from which a value derives. Column is empty for a count, a presence or a whole
// value, and "*" for a whole record.
type Origin struct {
	Event  *Event
	Column string
}

// Value is what the engine knows of a Go value. Constants, zeros and plain functions are shared
// among traces, so nothing is ever cached on them.
type Value struct {
	op op
	// nonZero says that it is not zero or nil; zeroIsMiss, that it is zero exactly when event finds nothing.
	nonZero, zeroIsMiss bool
	// isLength says that it cannot be negative.
	isLength bool
	// bound says that args[0] of a closure is a receiver.
	bound bool
	cond  cond.Cond
	typ   *flow.Type
	text  string
	args  []*Value
	names []string
	event *Event
	// cell is what an address, or any other pointer, points to.
	cell *cell
	// home is the shared location from which it was loaded.
	home *cell
	// hint is what it probably is. Hints resolve calls and texts, and never decide a branch.
	hint     *Value
	callee   *callee
	maker    *Call // of a closure
	typeArgs []*flow.Type
	handle   *handle
	origins  []Origin

	derived []*Value // its fields and its length, so that each has one identity
	equals  []equality
}

type equality struct {
	text string
	when cond.Cond
}

const maxOrigins = 16

var (
	boolType   = &flow.Type{Kind: flow.Bool, Elem: flow.Unknown}
	numberType = &flow.Type{Kind: flow.Number, Elem: flow.Unknown}
	stringType = &flow.Type{Kind: flow.String, Elem: flow.Unknown}

	nilValue   = &Value{op: opZero, typ: flow.Unknown}
	trueValue  = &Value{op: opConst, typ: boolType, text: "true"}
	falseValue = &Value{op: opConst, typ: boolType, text: "false"}
	zeroNumber = number(0)
	oneNumber  = number(1)
	emptyText  = textValue("")
	// missError stands for every library's not-found error.
	missError = &Value{op: opError, typ: flow.Unknown, text: "missing"}
)

func number(n int) *Value { return &Value{op: opConst, typ: numberType, text: strconv.Itoa(n)} }

func textValue(s string) *Value { return &Value{op: opConst, typ: stringType, text: s} }

func zeroOf(t *flow.Type) *Value {
	switch t.Kind {
	case flow.Bool:
		return falseValue
	case flow.Number:
		return zeroNumber
	case flow.String:
		return emptyText
	}
	return &Value{op: opZero, typ: t}
}

func compose(o op, t *flow.Type, args ...*Value) *Value {
	v := &Value{op: o, typ: t, args: args}
	for _, arg := range args {
		v.origins = mergeOrigins(v.origins, arg.origins)
	}
	return v
}

func unknown(t *flow.Type, from ...*Value) *Value { return compose(opUnknown, t, from...) }

func addressOf(c *cell) *Value {
	if c.address == nil {
		c.address = &Value{op: opAddr, typ: flow.Unknown, cell: c}
	}
	return c.address
}

func boolean(c cond.Cond) *Value {
	switch c {
	case cond.True:
		return trueValue
	case cond.False:
		return falseValue
	}
	return &Value{op: opBool, typ: boolType, cond: c}
}

func tuple(members ...*Value) *Value { return compose(opTuple, flow.Unknown, members...) }

// choice is a where c holds, and b elsewhere. A nil arm is one that cannot be reached.
func choice(c cond.Cond, a, b *Value) *Value {
	switch {
	case a == nil || c == cond.False && b != nil:
		return b
	case b == nil || c == cond.True || a == b || a.op == opConst && b.op == opConst && a.text == b.text:
		return a
	case a.op == opTuple && b.op == opTuple && len(a.args) == len(b.args):
		members := make([]*Value, len(a.args))
		for i := range members {
			members[i] = choice(c, a.args[i], b.args[i])
		}
		return tuple(members...)
	case a.op == opZero && b.op == opZero:
		return a
	}
	v := compose(opChoice, a.typ, a, b)
	v.cond = c
	return v
}

func mergeOrigins(a, b []Origin) []Origin {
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

// known looks through hints and interfaces.
func (v *Value) known() *Value {
	for {
		switch {
		case v.hint != nil:
			v = v.hint
		case v.op == opBoxed:
			v = v.args[0]
		default:
			return v
		}
	}
}

func (v *Value) unboxed() *Value {
	for v.op == opBoxed {
		v = v.args[0]
	}
	return v
}

func (v *Value) isZeroConst() bool {
	if v.op != opConst {
		return v.op == opZero
	}
	if v.typ.Kind == flow.String {
		return v.text == ""
	}
	return v.text == "0" || v.text == "false"
}

func (v *Value) integer() (int, bool) {
	if v.op != opConst || v.typ.Kind != flow.Number {
		return 0, false
	}
	n, err := strconv.Atoi(v.text)
	return n, err == nil
}

// Constant gives v's text if it is a constant. A nil is "null".
func (v *Value) Constant() (string, bool) {
	if v == nil {
		return "", false
	}
	if v = v.unboxed(); v.op == opZero {
		return "null", true
	}
	return v.text, v.op == opConst
}

// IsZero reports whether v is the constant zero, false, empty string or nil.
func (v *Value) IsZero() bool { return v != nil && v.unboxed().isZeroConst() }

// Type is v's type, if that is known.
func (v *Value) Type() *flow.Type { return v.typ }
