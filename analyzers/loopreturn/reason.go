package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A kind is what a condition says. Of two that hold together, the earlier one has more to prove, and speaks for both.
type kind int

const (
	stop     kind = iota // not about this element alone: a budget, an option, cancellation, a stream's end
	compared             // the element against a value from outside, as in a search or a cut-off
	marker               // the element is, or holds, a certain constant, as an end marker does
	sentinel             // its work gave a certain error
	failed               // its work gave some error
	flagged              // a flag or an answer about it
	absent               // it lacks a part
	empty                // a list or a count of its is empty
	present              // it has a part
	neutral              // its work went well
)

func (k kind) String() string {
	switch k {
	case failed:
		return "fails"
	case absent, sentinel:
		return "lacks what the loop needs"
	case empty:
		return "has nothing to do"
	}
	return "is to be left alone"
}

// A reason is one way in which a condition can come out as it does.
type reason struct {
	kind    kind
	about   origin
	subject *types.Var // the variable that is tested
	affirms bool       // a flag is true
	differs bool       // it is not the one key that is sought
}

// own gives a reason, as a stop unless the value belongs to this element alone.
func own(r reason) []reason {
	switch {
	case !r.about.element || r.about.carried:
		r.kind, r.differs = stop, false
	case r.about.itself && (r.kind == absent || r.kind == empty):
		r.kind = marker
	}
	return []reason{r}
}

// both gives the ways in which two conditions hold together.
func both(a, b []reason) (joined []reason) {
	weakest := func(all ...reason) reason {
		return slices.MinFunc(all, func(x, y reason) int { return int(x.kind - y.kind) })
	}
	if len(a) > 1 && len(b) > 1 {
		b = []reason{weakest(b...)}
	}
	for _, x := range a {
		for _, y := range b {
			joined = append(joined, weakest(x, y))
		}
	}
	return joined
}

// reasonsOfClause lists the ways for a clause of a switch or a select to be taken, or passed.
func (l *loop) reasonsOfClause(owner, clause ast.Stmt, taken bool) []reason {
	switch owner := owner.(type) {
	case *ast.SwitchStmt:
		var cond ast.Expr
		for _, value := range clause.(*ast.CaseClause).List {
			if owner.Tag != nil {
				value = &ast.BinaryExpr{X: owner.Tag, Op: token.EQL, Y: value}
			}
			if cond != nil {
				value = &ast.BinaryExpr{X: cond, Op: token.LOR, Y: value}
			}
			cond = value
		}
		return l.reasonsOf(cond, taken)
	case *ast.TypeSwitchStmt:
		return own(reason{kind: pick(taken, marker, absent), about: origin{}.with(l.originOf(switchedOn(owner)))})
	}
	if send, ok := clause.(*ast.CommClause).Comm.(*ast.SendStmt); ok && !taken {
		return own(reason{kind: absent, about: origin{}.with(l.originOf(send.Chan))}) // Its channel has no room.
	}
	return []reason{{kind: stop}}
}

func switchedOn(s *ast.TypeSwitchStmt) (x ast.Expr) {
	has(s.Assign, func(assertion *ast.TypeAssertExpr) bool { x = assertion.X; return true })
	return x
}

// reasonsOf lists the ways for a condition to have a value. There is at least one.
func (l *loop) reasonsOf(cond ast.Expr, value bool) []reason {
	switch x := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			return l.reasonsOf(x.X, !value)
		}
	case *ast.BinaryExpr:
		if x.Op != token.LAND && x.Op != token.LOR {
			return l.comparison(x.X, pick(value, x.Op, negated[x.Op]), x.Y)
		}
		if l.guardsPointer(x) {
			return l.reasonsOf(x.Y, value)
		}
		a, b := l.reasonsOf(x.X, value), l.reasonsOf(x.Y, value)
		if (x.Op == token.LAND) != value {
			return slices.Concat(a, b)
		}
		return both(unlessExcepted(unlessForced(a, b), b), unlessExcepted(unlessForced(b, a), a))
	case *ast.CallExpr:
		return l.answer(x, value)
	case *ast.Ident:
		if writes := l.writesOf(l.place(x), x.Pos()); len(writes) > 0 {
			if w := writes[len(writes)-1]; w.value != nil && !w.adds && contains(w.scope, x.Pos()) {
				return l.stored(w, value)
			}
		}
	}
	return own(reason{kind: flagged, about: l.originOf(cond), affirms: value})
}

// guardsPointer reports whether the left operand only keeps the right one from following a nil pointer from outside,
// as in owner == nil || item.Owner != *owner. The two are one comparison.
func (l *loop) guardsPointer(x *ast.BinaryExpr) bool {
	test, isTest := ast.Unparen(x.X).(*ast.BinaryExpr)
	if !isTest || test.Op != pick(x.Op == token.LOR, token.EQL, token.NEQ) || !l.info.Types[test.Y].IsNil() {
		return false
	}
	pointer := l.place(test.X)
	follows := func(star *ast.StarExpr) bool { return l.place(star.X) == pointer }
	return pointer != nil && l.originOf(test.X) == origin{outside: true} && has(x.Y, follows)
}

// unlessExcepted disregards a key that is excepted from a flag, as in private && id != viewer. It is no search and no cut-off.
func unlessExcepted(reasons, others []reason) []reason {
	if len(reasons) == 1 && reasons[0].differs && others[0].kind == flagged {
		return []reason{{kind: neutral}}
	}
	return reasons
}

// unlessForced disregards an option that is off, as in !force && upToDate. Beside a failure, it is what asks for the stop.
func unlessForced(reasons, others []reason) []reason {
	if r := reasons[0]; len(reasons) == 1 && r == (reason{about: origin{outside: true}}) && others[0].kind != failed {
		return []reason{{kind: neutral}}
	}
	return reasons
}

// stored says what it means that the boolean which a write stored has the value.
func (l *loop) stored(w write, value bool) []reason {
	if !w.commaOK {
		return l.reasonsOf(w.value, value)
	}
	found := pick(is[*ast.IndexExpr](w.value), flagged, present) // To be in a set is a flag.
	return own(reason{kind: pick(value, found, absent), about: origin{}.with(l.originOf(w.value)), affirms: value})
}

// answer says what it means that a call gave the value.
func (l *loop) answer(call *ast.CallExpr, value bool) []reason {
	r := reason{kind: flagged, about: l.originOf(call), affirms: value}
	// A list can be sorted or searched by plain values, and by the clock.
	isKey := func(v *types.Var) bool { return v == nil || types.Comparable(v.Type()) != isReference(v.Type()) }
	switch {
	case len(call.Args) > 0 && isError(l.info.TypeOf(call.Args[0])):
		return l.errorTest(call.Args[0], call.Args[len(call.Args)-1], value)
	case !l.computes(call), l.packageOf(call) == "slices":
	case slices.ContainsFunc(l.payload(call), isKey):
		r.kind = compared // as time.After and strings.EqualFold
	case l.described(call).Library != nil && l.receiver(call) == nil:
		r.kind = marker
	}
	return own(r)
}

func isReference(t types.Type) bool {
	return is[*types.Pointer](t.Underlying()) || types.IsInterface(t)
}

// payload lists the variables from outside that a call is given, but for a context, and for the receiver of the user's own method.
// Nil stands for the clock.
func (l *loop) payload(call *ast.CallExpr) (given []*types.Var) {
	operands := call.Args
	if receiver := l.receiver(call); receiver != nil && l.described(call).Library != nil {
		operands = append([]ast.Expr{receiver}, operands...)
	}
	for _, arg := range operands {
		isClock := has(arg, func(c *ast.CallExpr) bool { return l.packageOf(c) == "time" && l.receiver(c) == nil })
		if o := l.originOf(arg); !o.element && (o.outside || isClock) && !l.isContext(arg) {
			given = append(given, l.place(arg))
		}
	}
	return given
}

// errorTest says what it means that err is, or is not, of the sort that target names.
func (l *loop) errorTest(err, target ast.Expr, matches bool) []reason {
	v := l.place(target)
	if endsAll := v != nil && v.Pkg() != nil && (v.Pkg().Path() == "context" || v.Pkg().Path() == "io"); endsAll || !matches {
		return []reason{{kind: pick(matches, stop, neutral)}}
	}
	return own(reason{kind: sentinel, about: l.originOf(err), subject: l.place(err)})
}

var negated = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
}

// comparison says what it means that x op y holds.
func (l *loop) comparison(x ast.Expr, op token.Token, y ast.Expr) []reason {
	if !l.isElement(x) && l.isElement(y) {
		x, y, op = y, x, pick(op == token.EQL || op == token.NEQ, op, token.ILLEGAL)
	}
	r, other, limit := reason{kind: compared, about: l.originOf(x), subject: l.root(x)}, l.originOf(y), l.info.Types[y]
	r.about.carried = r.about.carried || other.carried || (!other.element && other.call != nil)
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok && l.builtin(call) == "len" {
		r.subject = l.root(call.Args[0])
	}
	isBlank, test := limit.IsNil() || (limit.Value != nil && limit.Value.String() == `""`), ""
	if literal, ok := y.(*ast.BasicLit); ok && l.isBasic(x, types.IsNumeric) {
		test = op.String() + literal.Value
	}
	switch {
	case isError(l.info.TypeOf(x)) && (!isBlank || op == token.EQL):
		return l.errorTest(x, y, !isBlank && op == token.EQL)
	case isError(l.info.TypeOf(x)):
		r.kind = failed
	case limit.Value != nil && l.isBasic(y, types.IsBoolean):
		return l.reasonsOf(x, (limit.Value.String() == "true") == (op == token.EQL))
	case isBlank:
		r.kind = pick(op == token.EQL, absent, present)
	case test == "==0" || test == "<=0" || test == "<1":
		r.kind = empty
	case test == "!=0" || test == ">0" || test == ">=1":
		r.kind = present
	case other.element:
		r.kind, r.about, r.affirms = flagged, r.about.with(other), true
	case limit.Value != nil && (op == token.EQL || op == token.NEQ):
		r.kind, r.differs = marker, op == token.NEQ && r.about.itself
	default:
		r.differs = op == token.NEQ
	}
	return own(r)
}
