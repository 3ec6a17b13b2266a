package luatext

import (
	"fmt"
	"strings"
)

// The limits on a script: its size in bytes, and the nesting of its brackets.
const (
	MaxSize  = 256 << 10
	MaxDepth = 100
)

// Parse returns the Redis calls of a script. The only errors are its limits.
func Parse(source string) ([]Call, error) {
	if len(source) > MaxSize {
		return nil, fmt.Errorf("the Lua script is longer than the limit of %d KiB", MaxSize>>10)
	}
	list := scan(source)
	if list.depth() > MaxDepth {
		return nil, fmt.Errorf("the Lua script is nested deeper than the limit of %d", MaxDepth)
	}
	r := &reader{locals: map[token]value{}}
	for len(list) > 0 {
		list = r.statement(list)
	}
	return r.calls, nil
}

// A guard is what the tests on the way to a place have shown.
type guard struct {
	// tested says that one looks at the result of a call, and compared that it holds that against what the caller passes.
	tested, compared bool
}

func (g guard) given(test value) guard {
	return g.and(guard{tested: test.fromCall, compared: test.fromCall && test.passed})
}

func (g guard) and(other guard) guard {
	return guard{g.tested || other.tested, g.compared || other.compared}
}

// A block is an if, loop or function whose end is still ahead.
type block struct {
	// before holds on entry, and otherwise when no branch so far was taken.
	before, otherwise guard
	isIf, hasElse     bool
	// exited says that the current branch has returned, and mayExit that some path through the block has.
	exited, mayExit bool
	// through holds the guards of the branches that reach the end.
	through []guard
}

type reader struct {
	calls  []Call
	locals map[token]value
	guard  guard
	blocks []*block
}

// statement reads one statement, or one keyword of a block, and returns the rest.
func (r *reader) statement(list tokens) tokens {
	first, rest := list[0], list[1:]
	switch first {
	case "if":
		r.blocks = append(r.blocks, &block{before: r.guard, otherwise: r.guard, isIf: true})
		return r.branch(rest)
	case "elseif":
		r.endBranch()
		return r.branch(rest)
	case "else":
		r.endBranch()
		r.top().hasElse = true
	case "do", "function", "repeat":
		r.blocks = append(r.blocks, &block{before: r.guard})
	case "end", "until":
		r.endBlock()
	case "return", "break":
		r.exit()
	default:
		return r.simple(list)
	}
	return rest
}

// top returns the innermost block. Outside any, it is one that nothing reads.
func (r *reader) top() *block {
	if len(r.blocks) == 0 {
		return &block{}
	}
	return r.blocks[len(r.blocks)-1]
}

func (r *reader) branch(list tokens) tokens {
	condition, b := list.expression(), r.top()
	test := r.evaluate(condition)
	b.otherwise = b.otherwise.given(test)
	r.guard = b.otherwise
	return list[len(condition):]
}

func (r *reader) endBranch() {
	b := r.top()
	if !b.exited {
		b.through = append(b.through, r.guard)
	}
	r.guard, b.exited = b.otherwise, false
}

// endBlock leaves a block. What follows an if that may return is guarded by its tests.
func (r *reader) endBlock() {
	b := r.top()
	r.endBranch()
	r.blocks = r.blocks[:max(len(r.blocks)-1, 0)]
	r.guard = b.before
	if !b.isIf {
		return
	}
	r.top().mayExit = r.top().mayExit || b.mayExit
	if !b.mayExit {
		return
	}
	if !b.hasElse {
		b.through = append(b.through, b.otherwise)
	}
	for _, through := range b.through {
		r.guard = r.guard.and(through)
	}
}

// simple reads an assignment or an expression.
func (r *reader) simple(list tokens) tokens {
	left := list.expression()
	if list.at(len(left)) != "=" {
		if list[0] == "error" {
			r.exit()
		}
		r.list(left)
		return list[max(len(left), 1):]
	}
	list = list[len(left)+1:]
	right := list.expression()
	values := r.list(right)
	for i, name := range left.split(",") {
		if len(name) == 1 {
			r.locals[name[0]] = values[min(i, len(values)-1)]
		}
	}
	return list[len(right):]
}

func (r *reader) exit() {
	b := r.top()
	b.exited, b.mayExit = true, true
}

// steps gives the direction of each counting command, and the argument after the key that holds its amount.
var steps = map[string]struct{ sign, amount int }{
	"INCR": {+1, -1}, "INCRBY": {+1, 0}, "INCRBYFLOAT": {+1, 0}, "ZINCRBY": {+1, 0},
	"HINCRBY": {+1, 1}, "HINCRBYFLOAT": {+1, 1}, "DECR": {-1, -1}, "DECRBY": {-1, 0},
}

func (r *reader) call(args []value) value {
	call := Call{Command: strings.ToUpper(args[0].text), Key: -1, Conditional: r.guard.tested, Compared: r.guard.compared}
	key := 0
	if args = args[1:]; len(args) > 0 {
		key, args = args[0].key, args[1:]
		call.Key = key - 1
	}
	step := steps[call.Command]
	call.Sign = step.sign
	for i, arg := range args {
		call.Args = append(call.Args, arg.arg-1)
		if arg.text != "" {
			call.Words = append(call.Words, strings.ToUpper(arg.text))
		}
		if i == step.amount && arg.negative {
			call.Sign = -call.Sign
		}
		if key > 0 && arg.of == key && strings.Contains(call.Command, "SET") {
			call.Sign = arg.step
		}
	}
	r.calls = append(r.calls, call)
	result := madeOf(args)
	if result.fromCall = true; call.Command == "GET" || call.Command == "HGET" {
		result.stored = key
	}
	return result
}
