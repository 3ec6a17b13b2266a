package luatext

import (
	"strconv"
	"strings"
)

// A value is what is known of an expression. The numbers count from 1, so the zero value is "unknown".
type value struct {
	key, arg int // it is KEYS[key], or ARGV[arg]
	stored   int // it is the content of KEYS[stored]
	// text is the content of a string literal.
	text     string
	negative bool
	// fromCall says that it depends on the result of a call, and passed that it does on KEYS or ARGV.
	fromCall, passed bool
	// step is +1 or -1 for a stored value plus or minus something; of names the key.
	step, of int
}

// madeOf is an unknown function of some values.
func madeOf(parts []value) (v value) {
	for _, part := range parts {
		v.fromCall, v.passed = v.fromCall || part.fromCall, v.passed || part.passed
	}
	return v
}

// binaryOperators lists the operators that matter, weakest first.
var binaryOperators = []token{"or", "and", "==", "~=", "<", "<=", ">", ">=", "..", "+", "-", "*", "/"}

// evaluate records the calls in an expression, and returns its value.
func (r *reader) evaluate(e tokens) value {
	for _, operator := range binaryOperators {
		if parts := e.split(operator); len(parts) > 1 {
			return r.chain(operator, parts)
		}
	}
	negated := false
	for ; e.at(0) == "not"; e = e[1:] {
		negated = !negated
	}
	v := r.operand(e)
	if negated {
		return madeOf([]value{v})
	}
	return v
}

func (r *reader) chain(operator token, parts []tokens) value {
	outer := r.guard
	defer func() { r.guard = outer }()
	left := r.evaluate(parts[0])
	for i, part := range parts[1:] {
		if operator == "and" || operator == "or" {
			r.guard = r.guard.given(left)
		}
		right := r.evaluate(part)
		if zero := len(parts[0]) == 0 || len(parts[0]) == 1 && parts[0][0] == "0"; zero && i == 0 && operator == "-" {
			left, left.negative = right, !right.negative
		} else {
			left = combine(operator, left, right)
		}
	}
	return left
}

func combine(operator token, left, right value) value {
	v := madeOf([]value{left, right})
	switch operator {
	case "or": // With a default, as in redis.call("GET", k) or "0", it is still that value.
		v.stored, v.arg = left.stored, left.arg
	case "+":
		v.step, v.of = +1, max(left.stored, right.stored)
	case "-":
		v.step, v.of = -1, left.stored
	case "*":
		v.arg, v.negative = max(left.arg, right.arg), left.negative != right.negative
	}
	return v
}

func (r *reader) operand(e tokens) value {
	first := e.at(0)
	if len(e) == 1 {
		if text, ok := first.literal(); ok {
			return value{text: text, negative: strings.HasPrefix(text, "-")}
		}
		name, _, field := strings.Cut(string(first), ".")
		if field {
			return madeOf([]value{r.locals[token(name)]})
		}
		return r.locals[first]
	}
	switch whole := e.skip(1) == len(e); {
	case first == "(" && e.skip(0) == len(e):
		return r.evaluate(e.inside(0))
	case !whole:
	case first == "KEYS" && len(e) == 4:
		return value{key: number(e[2]), passed: true}
	case first == "ARGV" && len(e) == 4:
		return value{arg: number(e[2]), passed: true}
	case first == "tonumber", first == "tostring":
		return r.evaluate(e.inside(1))
	case first == "redis.call", first == "redis.pcall", first == "server.call", first == "server.pcall":
		return r.call(r.list(e.inside(1)))
	}
	parts := []value{r.locals[first], {passed: first == "ARGV"}}
	for i := 0; i < len(e); i = e.skip(i) {
		if e[i].opens() {
			parts = append(parts, r.list(e.inside(i))...)
		}
	}
	return madeOf(parts)
}

func (r *reader) list(e tokens) []value {
	var values []value
	for _, part := range e.split(",") {
		if part.at(1) == "=" { // A table's field.
			part = part[2:]
		}
		values = append(values, r.evaluate(part))
	}
	return values
}

func number(t token) int {
	n, err := strconv.Atoi(string(t))
	if err != nil {
		return 0
	}
	return n
}
