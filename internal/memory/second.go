package memory

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// In a race, both callers pass the check and do what the first one does. In a serial order the second would find what
// the first has written. So the race does harm only if that makes the second behave in another way.
//
// What it would do is in the trace already: take any condition, and answer its questions about the check as the written
// value answers them. After seen[id] = true, "seen[id] is missing" is false, and the path that remains is the refusal.

// secondCaller is the same call made again, after the first has written.
type secondCaller struct {
	t       *trace.Trace
	answers []answer
	// acts holds where the first caller comes to the write, and stopped where the second then does not.
	acts, stopped cond.Cond
}

type answer struct {
	question cond.Var
	value    bool
}

func secondCallerOf(t *trace.Trace, check, write *trace.Event) secondCaller {
	s := secondCaller{t: t, acts: t.Succeeding(t.And(write.Path, check.Guard))}
	for _, question := range check.Questions[:min(len(check.Questions), maxQuestions)] {
		if value, known := AnswerAfter(t.Atoms[question], check, write); known {
			s.answers = append(s.answers, answer{question, value})
		}
	}
	// A write that lets some callers in as it keeps others out does not answer the check, and only happens to follow it.
	if again := s.does(s.acts); t.Implies(again, s.acts) {
		s.stopped = t.And(s.acts, again.Not())
	}
	return s
}

// maxQuestions bounds the questions about one read that are answered.
const maxQuestions = 32

// does holds where the second caller meets a condition.
func (s secondCaller) does(c cond.Cond) cond.Cond {
	for _, a := range s.answers {
		c = s.t.Given(c, a.question, a.value)
	}
	return c
}

// isStopped reports whether the write can keep the second caller from making it again, and isAlwaysStopped whether it must.
func (s secondCaller) isStopped() bool       { return s.stopped != cond.False }
func (s secondCaller) isAlwaysStopped() bool { return s.isStopped() && s.stopped == s.acts }

// isToldOtherwise reports whether a call gives a second caller who is stopped an error, or the opposite of the first one's verdict.
func (s secondCaller) isToldOtherwise(call *trace.Call) bool {
	t := s.t
	fails, declines := t.Succeeding(t.Fails(call)), t.Succeeding(t.Declines(call))
	if t.Implies(s.stopped, s.does(declines)) {
		return t.Meet(s.stopped, declines.Not())
	}
	// As in "has it been seen before?", where the first caller is the one who is told no.
	return t.Implies(s.stopped, s.does(declines).Not()) && t.Meet(s.stopped, t.And(declines, fails.Not()))
}

// AnswerAfter answers a question about a read, if the value that a write leaves behind decides it.
func AnswerAfter(question trace.Atom, read, write *trace.Event) (value, known bool) {
	stored, isConstant := write.Value.Constant()
	switch {
	case question.Relation == trace.Absent && write.Verb == state.Delete:
		return true, true
	case question.Relation == trace.Absent:
		// The struct{}{} of a set is a zero, and present. A computed bool may be either.
		isBool := write.Type().Kind == flow.Bool
		return write.Value.IsZero() && write.Value.Type.Kind != flow.Struct, isConstant || !isBool
	case question.Relation != trace.Equal || question.X == nil:
		return false, false
	}
	own, other := sides(question.X, question.Y, read)
	compared, comparedIsConstant := other.Constant()
	if _, isWhole := own.Copies(); !isWhole || (own.Op == trace.OpField && write.Verb != state.Delete) {
		return false, false
	}
	switch {
	case write.Verb == state.Delete:
		return other.IsZero(), true
	case isConstant && comparedIsConstant:
		return stored == compared || (write.Value.IsZero() && other.IsZero()), true
	}
	// A token that was matched is blanked, or a zero is replaced.
	return false, isConstant || other.IsZero()
}

// sides sorts the two sides of a comparison into the one that derives from a read, and the other.
func sides(x, y *trace.Term, read *trace.Event) (own, other *trace.Term) {
	if x.From(read) {
		return x, y
	}
	return y, x
}

// returns reports whether, where guard holds, a result can be data that derives from a read.
func returns(t *trace.Trace, result *trace.Term, read *trace.Event, guard cond.Cond) bool {
	switch {
	case guard == cond.False || !result.From(read) || result.Type.Failure:
		return false
	case result.Op == trace.OpChoice:
		return returns(t, result.Args[0], read, t.And(guard, result.Cond)) || returns(t, result.Args[1], read, t.And(guard, result.Cond.Not()))
	case result.Op == trace.OpTuple:
		return slices.ContainsFunc(result.Args, func(member *trace.Term) bool { return returns(t, member, read, guard) })
	}
	return true
}
