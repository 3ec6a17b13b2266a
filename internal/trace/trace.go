// Package trace is the record of what one entry does to shared state.
//
// A trace covers all the entry's paths at once. Each event has a guard, the condition under which it
// happens, so "can both happen", "does this read decide that write" and "is there a failing exit with no
// release" are all questions about conditions. A guard means nothing outside its own trace.
//
// A finished trace holds no pointer into the interpreter, and its events, calls and terms never change.
// Only its table of conditions grows as questions are asked, so one asker at a time may use it: see Lend.
package trace

import (
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
)

// Trace is all that one entry does.
type Trace struct {
	*cond.Table
	Entry  *Entry
	Events []*Event
	// Calls lists the calls that write or lock, callees first.
	Calls []*Call
	// Uses lists, in their order, the calls on objects that may hold a cache.
	Uses []Use

	// Atoms gives the meaning of each variable in the guards.
	Atoms []Atom

	mu       sync.Mutex
	succeeds *cond.Rewriter
	// despite is the latest rewriter that has assumed some failures.
	despite *cond.Rewriter
	assumed []cond.Var
	// failing lists the failures that Succeeding now assumes.
	failing []cond.Var
	// Guessed lists the events before which a question cost too much.
	Guessed []int
	certain *cond.Rewriter
	grouped map[Resource][]*Event
}

// Relation is what a branch asks.
type Relation uint8

// The relations.
const (
	Free    Relation = iota
	Failure          // an operation failed
	Absent           // a read found nothing, or zero
	Equal            // X is Y
	Less             // X is below Y
)

// Atom is the question that a variable of the guards stands for.
type Atom struct {
	Relation Relation
	// Vague marks a failure that stands for a question which cost too much.
	Vague bool
	// Gates says that middleware asks it, before it lets a request through to any handler.
	Gates bool
	// When holds where the answer is true, which may take more than the variable.
	When cond.Cond
	// X and Y are the sides of an Equal or a Less. They are nil unless one derives from a read of something that the trace writes.
	X, Y *Term
	// Instr is the instruction that asks it first.
	Instr *flow.Instr
}

// Lend keeps other goroutines from asking questions of the trace while use runs.
func (t *Trace) Lend(use func(*Trace) bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.rest()
	return use(t)
}

// rest frees what the questions have built up, so that only the traces in use take that memory.
func (t *Trace) rest() {
	t.succeeds, t.despite, t.certain = nil, nil, nil
	t.Rest()
}

// Root is the call of the trace's entry.
func (t *Trace) Root() *Call { return t.Calls[len(t.Calls)-1] }

// Each yields the events of one kind.
func (t *Trace) Each(kind Kind) iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for _, e := range t.Events {
			if e.Kind == kind && !yield(e) {
				return
			}
		}
	}
}

// On lists the reads and writes of a resource.
func (t *Trace) On(r Resource) []*Event {
	if t.grouped == nil {
		t.grouped = map[Resource][]*Event{}
		for _, e := range t.Events {
			if e.IsAccess() && e.Resource.Name != "" {
				t.grouped[e.Resource] = append(t.grouped[e.Resource], e)
				if group := e.group(); group != e.Resource {
					t.grouped[group] = append(t.grouped[group], e)
				}
			}
		}
	}
	return t.grouped[r]
}

// group is the resource under which all accesses that may overlap e are listed: in memory, the outermost field that holds it.
func (e *Event) group() Resource {
	c := e.Named
	for c != nil && c.Parent != nil && c.Parent.isNamed() {
		c = c.Parent
	}
	if c == e.Named {
		return e.Resource
	}
	return Resource{e.Resource.Store, c.Class}
}

// isNamed reports whether l is a field or a variable.
func (l *Location) isNamed() bool { return !l.Item && (l.Parent != nil || l.Name != "") }

// near is the number of accesses to e's resource that are paired with e. Only those to memory are bounded.
func near(e *Event) int {
	if e.Resource.Store == state.Memory {
		return maxNear
	}
	return math.MaxInt32
}

// maxNear bounds how far a question looks along a trace, so that long traces take linear time.
const maxNear = 24

// Before lists the latest accesses to e's resource that can come before e on one path, latest first.
func (t *Trace) Before(e *Event) []*Event {
	all := t.On(e.group())
	end, _ := slices.BinarySearchFunc(all, e.Index, func(e *Event, index int) int { return e.Index - index })
	var found []*Event
	for _, earlier := range slices.Backward(all[max(0, end-near(e)):end]) {
		if earlier.Overlaps(e) && t.Together(earlier, e) {
			found = append(found, earlier)
		}
	}
	return found
}

// After lists the next accesses to e's resource that can follow e on one path.
func (t *Trace) After(e *Event) []*Event {
	all := t.On(e.group())
	start, _ := slices.BinarySearchFunc(all, e.Index+1, func(e *Event, index int) int { return e.Index - index })
	var found []*Event
	for _, later := range all[start:min(len(all), start+near(e))] {
		if later.Overlaps(e) && t.Together(e, later) {
			found = append(found, later)
		}
	}
	return found
}

// Following lists the events after e, as far as one piece of work is taken to reach.
func (t *Trace) Following(e *Event) []*Event {
	return t.Events[e.Index+1 : min(len(t.Events), e.Index+32*maxNear)]
}

// Succeeding is c in the runs where no operation fails.
func (t *Trace) Succeeding(c cond.Cond) cond.Cond {
	if t.succeeds == nil {
		t.succeeds = t.assuming(nil)
	}
	return t.rewrite(t.succeeds, c)
}

// Certain is c in the runs that need no failure which the engine only assumes.
func (t *Trace) Certain(c cond.Cond) cond.Cond {
	if len(t.Guessed) == 0 {
		return c
	}
	if t.certain == nil {
		t.certain = t.Rewriter(0, func(v cond.Var) cond.Binding {
			if t.Atoms[v].Vague {
				return cond.SetFalse
			}
			return cond.Keep
		})
	}
	return t.rewrite(t.certain, c)
}

// Test is a question about a read's result on which some condition depends.
type Test struct {
	Read     *Event
	Relation Relation
	// X and Y are the sides of an Equal or a Less.
	X, Y *Term
	// IfTrue and IfFalse say which answers can be what lets the condition hold.
	IfTrue, IfFalse bool
	// Strict says that the other answer rules the condition out, whatever else holds.
	Strict bool

	Variable cond.Var
}

// Columns lists the columns of the read that the test looks at; "" stands for a count or a whole value.
func (t Test) Columns() []string {
	var columns []string
	for _, origin := range slices.Concat(t.X.Origins(), t.Y.Origins()) {
		if origin.Event == t.Read && !slices.Contains(columns, origin.Column) && (t.X.usesResult(origin) || t.Y.usesResult(origin)) {
			columns = append(columns, origin.Column)
		}
	}
	return columns
}

// Tests lists the questions about read that decide whether act happens, given that nothing fails.
func (t *Trace) Tests(read, act *Event) []Test {
	if len(read.Questions) == 0 {
		return nil
	}
	return t.TestsOf(read, t.Succeeding(t.And(act.Path, read.Guard)))
}

// TestsOf lists the questions about read on which c depends.
func (t *Trace) TestsOf(read *Event, c cond.Cond) []Test {
	if len(read.Questions) == 0 {
		return nil
	}
	var tests []Test
	support := t.Support(c, read.Questions[0])
	for _, v := range read.Questions[:min(len(read.Questions), 4*maxNear)] {
		if _, depends := slices.BinarySearch(support, v); !depends {
			continue
		}
		if yes, no := t.Given(c, v, true), t.Given(c, v, false); yes != no {
			a := t.Atoms[v]
			tests = append(tests, Test{
				Read: read, Relation: a.Relation, X: a.X, Y: a.Y, Variable: v,
				IfTrue: !t.Implies(yes, no), IfFalse: !t.Implies(no, yes), Strict: !t.Meet(c, a.When) || !t.Meet(c, a.When.Not()),
			})
		}
	}
	return tests
}

// Answering holds where a test has an answer.
func (t *Trace) Answering(test Test, answer bool) cond.Cond {
	if answer {
		return t.Atoms[test.Variable].When
	}
	return t.Atoms[test.Variable].When.Not()
}

// Questions lists all that the code asks about an operation's result, apart from whether it failed.
func (t *Trace) Questions(e *Event) (tests []Test) {
	for _, v := range e.Questions[:min(len(e.Questions), 4*maxNear)] {
		if a := t.Atoms[v]; a.Relation != Failure {
			tests = append(tests, Test{Read: e, Relation: a.Relation, X: a.X, Y: a.Y, Variable: v})
		}
	}
	return tests
}

// Decides reports whether e's result has a say in whether later happens.
func (t *Trace) Decides(e, later *Event) bool { return len(t.Tests(e, later)) > 0 }
