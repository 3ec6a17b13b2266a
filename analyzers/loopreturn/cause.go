package loopreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// A kind is what a condition says. From compared on, a later kind says "nothing to do" more clearly.
type kind int

const (
	neutral  kind = iota // something is present, or went well
	external             // nothing about the element
	final                // the loop is meant to end: a verdict, an end marker, a budget
	compared             // the element against a value from outside
	failed
	flagged
	absent
	empty
)

func (k kind) String() string {
	switch k {
	case failed:
		return "fails"
	case absent:
		return "lacks what the loop needs"
	case empty:
		return "has nothing to do"
	}
	return "is to be left alone"
}

// A cause is what one outcome of a condition says about the current element.
type cause struct {
	kind    kind
	about   origin
	subject *types.Var // the variable that is empty, or the error
	list    bool       // the subject is measured by its length
	equal   bool       // compared, and found equal
	valued  bool       // flagged by a comparison, as tokens and opcodes are too
	ordered bool       // and that comparison is an inequality
	drained bool       // the end of a stream
	mixed   bool       // the same branch also serves a reason to stop
	// orError is an error that is nil whenever this cause is what took the branch.
	orError *types.Var
}

// both is the cause of two conditions that hold together.
func both(a, b cause) cause {
	if a.kind > b.kind {
		a, b = b, a
	}
	switch {
	case a.kind == neutral, a.kind == failed && b.kind == absent:
		return b
	case a.kind == external:
		return cause{kind: final} // an option asked for the stop
	}
	a.mixed = a.mixed || b.mixed
	return a
}

// either is the cause of two conditions that share a branch.
func either(a, b cause) cause {
	if a.kind > b.kind {
		a, b = b, a
	}
	if a.kind == final {
		return a
	}
	b.mixed = b.mixed || a.mixed || a.kind <= failed && a.kind != b.kind
	if a.kind == failed && b.subject != a.subject {
		b.orError = a.subject
	} else if b.orError == nil {
		b.orError = a.orError
	}
	return b
}

// causeOf says what it means that cond has the given value.
func (l *loop) causeOf(cond ast.Expr, value bool) cause {
	cond, value = withoutNot(cond, value)
	if x, ok := cond.(*ast.BinaryExpr); ok {
		if x.Op != token.LAND && x.Op != token.LOR {
			return l.comparison(x.X, x.Op, x.Y, value)
		}
		if (x.Op == token.LAND) == value {
			return both(l.causeOf(x.X, value), l.causeOf(x.Y, value))
		}
		return either(l.causeOf(x.X, value), l.causeOf(x.Y, value))
	}
	o := l.originOf(cond)
	if o.from == 0 && !value {
		return cause{} // as in !force && upToDate
	}
	if c, settled := unrelated(o.from); settled {
		return c
	}
	call, isCall := ast.Unparen(cond).(*ast.CallExpr)
	switch {
	case pageWords.in(lastName(cond)):
		return cause{kind: absent, about: o, drained: true}
	case endWords.in(lastName(cond)), l.isResult(l.variable(cond)):
		return cause{kind: final}
	case isCall:
		return l.answer(call, value)
	case value && o.whenTrue != nil:
		return *o.whenTrue
	case !value && o.whenFalse != nil:
		return *o.whenFalse
	case o.call != nil && value && !l.isField(cond):
		return cause{kind: final}
	}
	return cause{kind: flagged, about: o}
}

func (l *loop) isField(e ast.Expr) bool {
	_, ok := ast.Unparen(e).(*ast.SelectorExpr)
	return ok
}

func (l *loop) isResult(v *types.Var) bool { return v != nil && v.Kind() == types.ResultVar }

// unrelated settles a condition that is not about the current element alone.
func unrelated(from sources) (c cause, settled bool) {
	if from == 0 {
		return cause{kind: external}, true
	}
	return cause{kind: final}, from != element
}

// meanings gives the causes of a boolean variable that is set from value, alone or as one of several results.
func (l *loop) meanings(value ast.Expr, oneOfSeveral bool) (whenTrue, whenFalse *cause) {
	missing := &cause{kind: absent, about: l.originOf(value)}
	missing.about.itself = false
	if oneOfSeveral {
		switch x := ast.Unparen(value).(type) {
		case *ast.IndexExpr:
			return &cause{kind: compared, about: missing.about}, missing
		case *ast.TypeAssertExpr:
			return &cause{}, missing
		case *ast.UnaryExpr: // a receive
			missing.drained = true
			return &cause{}, missing
		case *ast.CallExpr:
			if results := l.resultsOf(x); results.Len() > 2 || results.Len() == 2 && !isError(results.At(1).Type()) {
				return &cause{}, missing
			}
		}
	}
	t, f := l.causeOf(value, true), l.causeOf(value, false)
	return &t, &f
}

// answer says what it means that a call gave the value.
func (l *loop) answer(call *ast.CallExpr, value bool) cause {
	name, o := calleeName(call), l.originOf(call)
	operands := call.Args
	if recv := l.receiver(call); recv != nil {
		operands = append([]ast.Expr{recv}, operands...)
	}
	switch {
	case len(call.Args) > 0 && isError(l.info.TypeOf(call.Args[0])):
		if !value {
			return cause{}
		}
		return l.sentinel(call.Args[0], call.Args[len(call.Args)-1], name)
	case name == "IsZero", name == "IsEmpty", name == "Empty":
		if !value {
			return cause{}
		}
		return cause{kind: empty, about: o, subject: l.root(call)}
	case len(operands) == 2 && (name == "Before" || name == "After" || name == "Less"):
		return l.comparison(operands[0], token.LSS, operands[1], value)
	case len(operands) == 2 && (name == "Equal" || name == "EqualFold" || name == "DeepEqual"):
		return l.comparison(operands[0], token.EQL, operands[1], value)
	case !l.asks(call):
		return cause{kind: final}
	case value && len(operands) == 2 && l.roleOf(call) == computes && l.calleePackage(call) != "slices":
		return l.comparison(operands[0], token.EQL, operands[1], value) // strings.HasPrefix and its kin
	}
	return cause{kind: flagged, about: o}
}

// sentinel is the cause of err being of one particular sort, which target or the testing function names.
// Unless that sort means a lack, it was picked out as a reason to stop.
func (l *loop) sentinel(err, target ast.Expr, test string) cause {
	c := cause{kind: final, about: l.originOf(err), subject: l.variable(err)}
	switch name := test + " " + lastName(target); {
	case lastName(target) == "EOF", lastName(target) == "Done":
		c.kind, c.drained = absent, true
	case lackWords.in(name) && !endWords.in(name):
		c.kind, c.drained = absent, pageWords.in(name)
	}
	return c
}

var (
	negated  = map[token.Token]token.Token{token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR}
	mirrored = map[token.Token]token.Token{token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ}
)

// comparison says what it means that x op y has the given value.
func (l *loop) comparison(x ast.Expr, op token.Token, y ast.Expr, value bool) cause {
	if !value {
		op = negated[op]
	}
	left, right := l.originOf(x), l.originOf(y)
	if left.from == 0 && right.from != 0 {
		x, y, left, right, op = y, x, right, left, mirrored[op]
	}
	if v := l.info.Types[y].Value; v != nil && v.Kind() == constant.Bool {
		return l.causeOf(x, constant.BoolVal(v) == (op == token.EQL))
	}
	isErr := isError(l.info.TypeOf(x))
	if isErr && l.isNil(y) == (op == token.EQL) {
		return cause{} // no error, or not that one
	}
	if c, settled := unrelated(left.from | right.from); settled {
		return c
	}
	c := cause{about: left, subject: l.variable(x)}
	measured := l.lengthOf(x)
	if measured != nil {
		c.subject, c.list = l.root(measured), true
	}
	switch {
	case isErr && l.isNil(y):
		c.kind = failed
	case isErr:
		return l.sentinel(x, y, "")
	case endWords.in(lastName(y)), errorWords.in(lastName(x)), errorWords.in(lastName(y)), l.isResult(l.variable(x)):
		c.kind = final
	case l.isNil(y) && op == token.EQL:
		c.kind = absent
	case l.isZero(y) && (op == token.EQL || op == token.LEQ), l.isNumber(y, 1) && op == token.LSS:
		c.kind = empty
		if measured == nil && l.isBasic(x, types.IsString) {
			c.kind = absent
		}
	case l.isZero(y):
		c.kind = neutral
	case right.from == element, measured != nil && (op == token.LSS || op == token.LEQ),
		l.isConstant(y) && (op == token.EQL || op == token.NEQ):
		c.kind, c.valued, c.ordered = flagged, true, op != token.EQL && op != token.NEQ
	default:
		c.kind, c.equal = compared, op == token.EQL
	}
	return c
}
