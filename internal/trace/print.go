package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/state"
)

var (
	entryNames = strings.Fields("startup exported request background")
	kindNames  = strings.Fields("read write lock unlock begin commit rollback spawn outside wait refuse log")
	verbNames  = strings.Fields("- get set insert add delete remove clear claim take expire rename")
)

// String describes the entry in one line.
func (e *Entry) String() string {
	text := finding.Plain(e.Name) + " (" + entryNames[e.Kind]
	if e.Detached {
		text = e.Func.Decl + " in " + text
	}
	for i, on := range []bool{e.Repeats, e.Recurs, e.OneOff, e.Detached, e.Inferred, e.Guarded} {
		if on {
			text += ", " + []string{"many at once", "recurs", "one-off", "detached", "inferred", "guarded"}[i]
		}
	}
	return text + ")"
}

// String lists the events, indented by the depth of their calls.
func (t *Trace) String() string {
	var out strings.Builder
	for _, e := range t.Events {
		fmt.Fprintf(&out, "%4d %*s%s\n", e.Index, e.Call.Depth, "", e)
	}
	return out.String()
}

// String describes the event in one line.
func (e *Event) String() string {
	words := []string{kindNames[e.Kind]}
	if e.Verb != state.NoVerb {
		words = append(words, verbNames[e.Verb])
	}
	if e.Label != "" {
		words = append(words, e.Label)
	}
	if e.Query != nil {
		for _, p := range e.Where {
			words = append(words, "["+strings.TrimSpace(p.Name+" "+p.Op)+"]")
		}
		for _, set := range e.Sets {
			words = append(words, set.String())
		}
	}
	words = append(words, fmt.Sprintf("@%s:%d", e.Pos().File, e.Pos().Line))
	for _, span := range e.Within {
		words = append(words, e.describeSpan(span))
	}
	if e.Tx != nil {
		words = append(words, fmt.Sprintf("tx=%d", e.Tx.Index))
	}
	if len(e.Questions) > 0 {
		words = append(words, "tested")
	}
	return strings.Join(words, " ")
}

func (e *Event) describeSpan(span *Event) string {
	if slices.Contains(e.Sometimes, span) {
		return fmt.Sprintf("sometimes-in=%d", span.Index)
	}
	return fmt.Sprintf("in=%d", span.Index)
}

// String spells the assignment, with the column that its value is a copy of.
func (a Assignment) String() string {
	text := a.Name + []string{"-=", "=", "+="}[a.Sign+1]
	if origin, copies := a.Value.Copies(); copies {
		return fmt.Sprintf("%s#%d.%s", text, origin.Event.Index, origin.Column)
	}
	if constant, ok := a.Value.Constant(); ok {
		return text + strconv.Quote(constant)
	}
	return text + "?"
}
