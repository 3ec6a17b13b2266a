package trace

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// Op is the form of a value.
type Op uint8

// The forms. The comments name the fields of a Term that each one uses.
const (
	OpUnknown Op = iota // computed from Args in some way
	OpConst             // Text
	OpZero              // nil, or a zero struct
	OpError             // a particular error; Text names a library's; Args are wrapped
	OpAddr              // of Place
	OpStruct            // Args[0], or Place, with the members Names replaced by Args[1:]
	OpClosure           // a function
	OpBoxed             // Args[0], of Type, in an interface
	OpChoice            // Args[0] where Cond holds, else Args[1]
	OpBool              // Cond
	OpTuple             // Args
	OpResult            // of Event; Text is a column
	OpRow               // the record that Event loaded
	OpField             // Text of Args[0]
	OpChanged           // Args[0] changed by Args[1:]; Text is the operator
	OpText              // Args, joined
	OpEncoded           // Args[0], serialized
	OpCounter           // a loop's counter, which starts at Args[0]
	OpContext           // Args[0] with the key Args[1] set to Args[2]
	OpHandle            // a library's object
)

// Origin is a read from which a value derives. Column is empty for a count, a presence or a whole
// value, and "*" for a whole record.
type Origin struct {
	Event  *Event
	Column string
}

// Source is a set of places that a value comes from, other than reads of shared state.
type Source uint8

// The sources.
const (
	FromInput  Source = 1 << iota // what the request brings
	FromChance                    // a random or generated value, which no other run has
	FromClock                     // the time of day
	FromGuess                     // code that was not followed, or a caller that was not seen
)

// Term is what is known of a value that an event uses. All its methods take a nil Term, which stands for no value.
//
// Terms are most of what the traces keep. They must not fall in the allocator's size class of the interpreter's values,
// or a few of them would hold on to each page of those.
type Term struct {
	Op     Op
	Source Source
	// Length says that it is a length or a count, and Stored that it was loaded from shared memory.
	Length, Stored bool
	Cond           cond.Cond
	Type           *flow.Type
	Text           string
	Args           []*Term
	// Members is nil for most terms: see Names.
	Members *[]string
	// Event is, for a pointer, the read that has filled the list which is there.
	Event *Event
	// Place is what a pointer points to.
	Place *Location
	// Hint is what it probably is.
	Hint  *Term
	Reads []Origin
}

// Names names the members of a struct, or a constant of an enumeration.
func (v *Term) Names() []string {
	if v.Members == nil {
		return nil
	}
	return *v.Members
}

func (v *Term) known() *Term {
	for v = v.unboxed(); v.Hint != nil; {
		v = v.Hint.unboxed()
	}
	return v
}

func (v *Term) unboxed() *Term {
	for v.Op == OpBoxed {
		v = v.Args[0]
	}
	return v
}

// Constant gives v's text if it is a constant. A nil is "null".
func (v *Term) Constant() (string, bool) {
	if v == nil {
		return "", false
	}
	if v = v.unboxed(); v.Op == OpZero {
		return "null", true
	}
	return v.Text, v.Op == OpConst
}

// IsConstant reports whether v is a constant.
func (v *Term) IsConstant() bool {
	_, constant := v.Constant()
	return constant
}

// IsFresh reports whether v is, or is a text with, a random or generated value, which no other run has.
func (v *Term) IsFresh() bool {
	return slices.ContainsFunc(v.Parts(), func(v *Term) bool {
		return v.Source&(FromChance|FromInput) == FromChance && len(v.Reads) == 0 && v.Op != OpChoice
	})
}

// IsFolded reports whether v has passed through a function that sets its letter case.
func (v *Term) IsFolded() bool {
	return v.search(func(v *Term) (bool, bool) {
		return v.Op == OpUnknown && (strings.HasSuffix(v.Text, "ToLower") || strings.HasSuffix(v.Text, "ToUpper")), true
	})
}

// SharesWith reports whether v is made from one of the values that other may be.
func (v *Term) SharesWith(other *Term) bool {
	return other.search(func(other *Term) (bool, bool) {
		return !other.IsConstant() && v.Holds(other), other.Op == OpChoice || other.Op == OpBoxed
	})
}

// IsText reports whether v is a string or a list of bytes.
func (v *Term) IsText() bool {
	if v == nil {
		return false
	}
	t := v.unboxed().Type.Deref()
	return t.Kind == flow.String || (t.Kind == flow.Slice && t.Elem.Kind == flow.Number)
}

// IsNumber reports whether v is a number.
func (v *Term) IsNumber() bool { return v != nil && v.unboxed().Type.Kind == flow.Number }

// IsClock reports whether v is made from the time of day alone.
func (v *Term) IsClock() bool { return v != nil && v.Source == FromClock && len(v.Reads) == 0 }

// IsTime reports whether v is a point in time.
func (v *Term) IsTime() bool { return v != nil && v.unboxed().Type.Deref().Name == "time.Time" }

// Parts lists the values from which a text is joined, or else v itself.
func (v *Term) Parts() (parts []*Term) {
	v.search(func(v *Term) (bool, bool) {
		if v.Hint != nil && v.Hint.Op == OpText {
			parts = append(parts, v.Hint.Parts()...)
			return false, false
		}
		joined := v.Op == OpText || v.Op == OpBoxed || v.Op == OpTuple
		if !joined {
			parts = append(parts, v)
		}
		return false, joined
	})
	return parts
}

// IsZero reports whether v is the constant zero, false, empty string or nil.
func (v *Term) IsZero() bool {
	return v != nil && IsZeroLiteral(v.unboxed().Op, v.unboxed().Type, v.unboxed().Text)
}

// IsZeroLiteral reports whether a value of that form, type and text is a constant zero.
func IsZeroLiteral(form Op, t *flow.Type, text string) bool {
	switch {
	case form != OpConst:
		return form == OpZero
	case t.Kind == flow.String:
		return text == ""
	}
	return text == "0" || text == "false"
}

// search looks among the terms of which v is made for one that visit accepts.
func (v *Term) search(visit func(*Term) (found, descend bool)) bool {
	return SearchTree(v, func(v *Term) []*Term { return v.Args }, visit)
}

// maxSearched is the number of a value's parts that one question looks at.
const maxSearched = 64

// SearchTree looks, depth first, for a node that visit accepts.
func SearchTree[Node any](root *Node, children func(*Node) []*Node, visit func(*Node) (found, descend bool)) bool {
	budget := maxSearched
	var walk func(*Node) bool
	walk = func(n *Node) bool {
		if budget--; n == nil || budget < 0 {
			return false
		}
		found, descend := visit(n)
		return found || (descend && slices.ContainsFunc(children(n), walk))
	}
	return walk(root)
}

// Under is v on the paths where guard holds.
func (t *Trace) Under(v *Term, guard cond.Cond) *Term {
	for v != nil && v.Op == OpChoice {
		switch {
		case !t.Meet(guard, v.Cond.Not()):
			v = v.Args[0]
		case !t.Meet(guard, v.Cond):
			v = v.Args[1]
		default:
			return v
		}
	}
	return v
}
