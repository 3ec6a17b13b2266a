package memory

import "github.com/racevet/racevet/internal/trace"

// admitsAbsent reports whether finding nothing is what lets the act happen.
func admitsAbsent(test trace.Test) bool {
	return test.Relation == trace.Absent && test.IfTrue && !test.IfFalse
}

func admitsPresent(test trace.Test) bool {
	return test.Relation == trace.Absent && test.IfFalse && !test.IfTrue
}

// direction is +1 if a Less admits the act while the read's value is low, -1 while it is high, and 0 if that is unclear.
func direction(test trace.Test) int {
	if test.Relation != trace.Less || test.IfTrue == test.IfFalse {
		return 0
	}
	sign := test.X.Slope(test.Read) - test.Y.Slope(test.Read)
	if test.IfFalse {
		sign = -sign
	}
	return max(-1, min(1, sign))
}

// otherSide is what a test compares the read's value with.
func otherSide(test trace.Test) *trace.Term {
	if test.X.From(test.Read) {
		return test.Y
	}
	return test.X
}

// falsifies reports whether, once value is stored, an Equal gives the answer that refuses the act.
func falsifies(test trace.Test, value *trace.Term) bool {
	if test.Relation != trace.Equal || test.IfTrue == test.IfFalse {
		return false
	}
	compared, comparedKnown := otherSide(test).Constant()
	stored, storedKnown := value.Constant()
	switch {
	case !comparedKnown:
		return test.IfTrue && storedKnown && test.Strict // a token is matched, and then blanked
	case !storedKnown:
		_, copies := value.Copies()
		return test.IfTrue && otherSide(test).IsZero() && test.Strict && (!copies || !value.Varies())
	}
	return (normal(compared) == normal(stored)) == test.IfFalse
}

// normal spells alike the constants that stand for nothing, and for one.
func normal(constant string) string {
	switch constant {
	case "false", "null", "":
		return "0"
	case "true":
		return "1"
	}
	return constant
}
