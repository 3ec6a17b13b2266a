package narrate

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// lines words a check and an act, each for the first actor who makes it and for the second.
type lines struct{ check, act [2]string }

// Subject names what is at stake: a column, or else the table, key or variable.
func Subject(pair candidate.Pair) string {
	if pair.Column != "" {
		return Resource(pair.Act) + "." + pair.Column
	}
	return Resource(pair.Act)
}

// linesOf words a pair. lost is the column of a write-back.
func linesOf(pair candidate.Pair, lost string) lines {
	subject := Subject(pair)
	switch pair.Shape {
	case candidate.Absence:
		return absence(pair)
	case candidate.Bound:
		return bound(pair)
	case candidate.Claim:
		return claim(pair)
	case candidate.Sequence:
		return lines{[2]string{"reads the highest " + subject + ": n", "reads n too"}, [2]string{"stores n+1", "stores n+1 again"}}
	case candidate.WriteBack:
		return lines{[2]string{"loads " + subject + ", with its " + lost}, [2]string{"writes the old " + lost + " back"}}
	}
	if step, known := stepOf(pair); known {
		next := fmt.Sprintf("writes n%+d", step)
		return lines{[2]string{"reads " + subject + ": n", "reads n too"}, [2]string{next, fmt.Sprintf("%s, where n%+d is due", next, 2*step)}}
	}
	return lines{[2]string{"reads " + subject, "reads the same value"}, [2]string{"writes it with its change", "writes it without that change"}}
}

func absence(pair candidate.Pair) lines {
	l := lines{[2]string{"finds nothing in " + Resource(pair.Act), "finds nothing either"}, [2]string{"creates it", "creates it a second time"}}
	if pair.Act.Resource.Store != state.Table {
		return l
	}
	l.act = [2]string{"inserts the row", "inserts it again: 2 rows"}
	if len(pair.Key) > 0 {
		l.check[0] = "finds no row in " + Resource(pair.Act) + " with that " + List(pair.Key)
	}
	if pair.Act.Verb == state.Set {
		l.act = [2]string{"gives its row that value", "gives its own the same: 2 rows"}
	}
	return l
}

func claim(pair candidate.Pair) lines {
	subject := Subject(pair)
	l := lines{[2]string{"tests " + subject + ", and passes", "passes too"}, [2]string{"changes it", "changes it too, and goes on"}}
	switch test := pair.Test; {
	case pair.Blind:
		return lines{[2]string{"reads " + subject + ": n", "reads n too"}, [2]string{"takes from n", "takes the same again"}}
	case test == nil:
	case test.Relation == trace.Absent && test.IfTrue:
		l.check = [2]string{"finds " + subject + " unset", "finds it unset too"}
	case test.Relation == trace.Absent && pair.Act.Resource.Store != state.Table:
		l.check = [2]string{"finds " + subject, "finds it too"}
	case test.Relation == trace.Absent:
		l.check = [2]string{"finds its row in " + Resource(pair.Act), "finds it too"}
	case test.Relation == trace.Equal && test.IfTrue && literal(limitOf(test)) != "":
		l.check = [2]string{"reads " + subject + ": " + literal(limitOf(test)), "reads " + literal(limitOf(test)) + " too"}
	}
	if pair.Act.Verb == state.Delete || pair.Act.Verb == state.Remove {
		l.act = [2]string{"deletes it", "deletes it too, and goes on"}
	} else if stored := literal(written(pair).Value); stored != "" {
		l.act = [2]string{"sets " + cmp.Or(pair.Column, "it") + " to " + stored, "sets it to " + stored + " too, and goes on"}
	}
	return l
}

// bound starts from the last value that passes the test, and gives the numbers if the code shows them.
func bound(pair candidate.Pair) lines {
	reads, writes, unit := "reads "+Subject(pair), "writes", ""
	switch counts := pair.Act.Resource.Store == state.Table && pair.Column == ""; {
	case counts && pair.Check.Aggregate == "sum":
		reads = "sums " + Subject(pair)
	case counts || pair.Act.Verb == state.Insert:
		reads, unit = "counts "+Subject(pair), " rows"
	}
	if verb, ok := map[state.Verb]string{state.Insert: "inserts", state.Delete: "deletes", state.Remove: "removes"}[pair.Act.Verb]; ok {
		writes = verb
	}
	if pair.Act.Resource.Store != state.Table {
		unit = ""
	}
	step, known := stepOf(pair)
	edge, isNumber := edgeOf(pair.Test, step)
	if known && isNumber {
		last, verb := edge+2*step, strings.Fields(reads)[0]
		l := lines{
			[2]string{fmt.Sprintf("%s: %d", reads, edge), fmt.Sprintf("%s %d too", verb, edge)},
			[2]string{writes + ": " + amount(edge+step, unit), writes + ": " + amount(last, unit)},
		}
		if set := written(pair); pair.Act.Verb == state.Set && unit == "" && !set.Relative {
			l.act[1] = fmt.Sprintf("writes %d too, where %d is due", edge+step, last)
		}
		return l
	}
	room := "room for only one more"
	switch {
	case known && step > 0:
		room = "one short of the limit"
	case step < 0 || written(pair).Sign < 0:
		room = "enough for only one"
	}
	return lines{[2]string{reads + ": " + room, "gets the same answer"}, [2]string{writes + ", and reaches the limit", writes + ", past the limit"}}
}

func amount(n int, unit string) string {
	if n == 1 && unit != "" {
		return "1 row"
	}
	return strconv.Itoa(n) + unit
}

// written is what the act does to the column at stake, or to its key or variable.
func written(pair candidate.Pair) trace.Assignment {
	if pair.Act.Query == nil {
		return trace.Assignment{Value: pair.Act.Value, Sign: pair.Act.Sign, Relative: pair.Act.Verb == state.Add}
	}
	set, _ := pair.Act.Set(schema.Canon(pair.Column))
	return set
}

// stepOf is the amount by which one act moves what the check has read, if that is a constant.
func stepOf(pair candidate.Pair) (int, bool) {
	set := written(pair)
	switch isSum := pair.Check.Query != nil && pair.Check.Aggregate == "sum"; {
	case isSum || pair.Act.Many || (pair.Act.Loop != pair.Check.Loop):
		return 0, false
	case pair.Act.Verb == state.Insert:
		return +1, pair.Column == ""
	case pair.Act.Verb == state.Delete, pair.Act.Verb == state.Remove:
		return -1, true
	case set.Relative:
		size, known := number(set.Value)
		return set.Sign * max(size, -size), known && set.Sign != 0
	}
	sign, amount := set.Value.Shift()
	size, known := number(amount)
	return sign * size, known
}

// edgeOf is the last value that passes a test of the very number that was read, for acts that move it by step.
func edgeOf(test *trace.Test, step int) (int, bool) {
	if test == nil || step == 0 {
		return 0, false
	}
	own, isLeft := test.Y, test.X.From(test.Read)
	if isLeft {
		own = test.X
	}
	limit, known := number(limitOf(test))
	if _, _, shifted := own.Sum(); shifted || !known {
		return 0, false
	}
	switch {
	case test.Relation == trace.Equal:
		return limit - step, !test.IfTrue
	case test.IfFalse: // not below, or not above
		return limit, isLeft == (step < 0)
	case isLeft:
		return limit - 1, step > 0
	}
	return limit + 1, step < 0
}

// limitOf is what a test holds the read's value against.
func limitOf(test *trace.Test) *trace.Term {
	if test.X.From(test.Read) {
		return test.Y
	}
	return test.X
}

func number(v *trace.Term) (int, bool) {
	text, _ := v.Constant()
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// maxLiteral is the length of the longest constant that is quoted.
const maxLiteral = 24

// literal spells a short constant, by its name if it has one. It is empty for all other values.
func literal(v *trace.Term) string {
	text, known := v.Constant()
	switch {
	case !known || len(text) > maxLiteral:
		return ""
	case v.IsText() && text != "null":
		return strconv.Quote(text)
	case len(v.Names()) > 0:
		return v.Names()[0]
	case text == "null" && v.Type.Kind == flow.Bool:
		return "false"
	case text == "null":
		return "nil"
	}
	return text
}

// overwritten words the rival's write that a write-back undoes.
func overwritten(write *trace.Event, column string) string {
	name := Resource(write) + "." + column
	set := written(candidate.Pair{Act: write, Column: column})
	switch stored := literal(set.Value); {
	case set.Sign != 0:
		return moves(set.Sign) + " " + name
	case stored != "" && !set.Relative:
		return "sets " + name + " to " + stored
	}
	return "changes " + name
}
