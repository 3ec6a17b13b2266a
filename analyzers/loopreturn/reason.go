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
	foreign  kind = iota // not about this element alone: a budget, an option, cancellation, a stream's end
	compared             // the element against a value from outside, as in a search or a cut-off
	marked               // it is a certain constant, holds one, or has some part, as an end marker does
	sentinel             // its work gave a certain error
	failed               // its work gave some error
	flagged              // a flag or an answer about it
	absent               // it lacks a part
	empty                // a list or a count of its is empty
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
	denies  bool       // a flag is false, a value is nil, or two differ
}

func (r reason) isFailure() bool { return r.kind == failed || r.kind == sentinel }

// only gives one reason, as foreign unless the value belongs to this element alone.
func only(r reason) []reason {
	switch {
	case !r.about.element || r.about.carried:
		r.kind = foreign
	case r.about.itself && (r.kind == absent || r.kind == empty):
		r.kind, r.denies = marked, false
	}
	return []reason{r}
}

// both gives the ways in which two conditions hold together. An exception only narrows the other condition, as in
// !force && upToDate or private && id != viewer. Beside a failure, though, it is what asks for the stop.
func both(a, b []reason) (joined []reason) {
	rank := func(r, beside reason) kind {
		isException := r.kind <= compared && r.denies && !r.about.carried && r.about.call == nil && beside.kind != failed
		return pick(isException, neutral, r.kind)
	}
	if len(a) > 1 && len(b) > 1 { // keeps a long condition from taking exponential time
		b = []reason{slices.MinFunc(b, func(x, y reason) int { return int(x.kind - y.kind) })}
	}
	for _, x := range a {
		for _, y := range b {
			joined = append(joined, pick(y.kind == neutral || (x.kind != neutral && rank(x, y) <= rank(y, x)), x, y))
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
			cond = pick[ast.Expr](cond == nil, value, &ast.BinaryExpr{X: cond, Op: token.LOR, Y: value})
		}
		return l.reasonsOf(cond, taken)
	case *ast.TypeSwitchStmt:
		return only(reason{kind: pick(taken, marked, absent), about: l.originOfParts(owner.Assign)})
	}
	if send, ok := clause.(*ast.CommClause).Comm.(*ast.SendStmt); ok && !taken {
		return only(reason{kind: absent, about: origin{}.with(l.originOf(send.Chan))}) // Its channel has no room.
	}
	return []reason{{kind: foreign}}
}

// reasonsOf lists the ways for a condition to have a value. There is at least one.
func (l *loop) reasonsOf(cond ast.Expr, value bool) []reason {
	r := reason{kind: flagged, denies: !value}
	switch x := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			return l.reasonsOf(x.X, !value)
		}
	case *ast.BinaryExpr:
		if x.Op != token.LAND && x.Op != token.LOR {
			return l.comparison(x.X, pick(value, x.Op, negated[x.Op]), x.Y)
		}
		if (x.Op == token.LAND) == value {
			return both(l.reasonsOf(x.X, value), l.reasonsOf(x.Y, value))
		}
		return slices.Concat(l.reasonsOf(x.X, value), l.reasonsOf(x.Y, value))
	case *ast.CallExpr:
		if len(x.Args) > 0 && isError(l.info.TypeOf(x.Args[0])) {
			return l.errorTest(x.Args[0], x.Args[len(x.Args)-1], value)
		}
		if l.computes(x) && l.packageOf(x) != "slices" { // as time.After and strings.HasPrefix
			isKey := func(arg ast.Expr) bool { return l.isGiven(arg) && !is[*types.Pointer](l.underlying(arg)) }
			if slices.ContainsFunc(x.Args, isKey) || (l.bodyOf(x) == nil && l.receiver(x) != nil && l.isGiven(l.receiver(x))) {
				r.kind = compared
			} else if l.bodyOf(x) == nil {
				r.kind = marked
			}
		}
	case *ast.Ident:
		if w := l.lastWrite(l.place(x), x.Pos()); w != nil && !w.commaOK && !l.originOf(x).carried {
			return l.reasonsOf(w.value, value)
		} else if w != nil && !value {
			r.kind = absent
		}
	}
	r.about = l.originOf(cond)
	return only(r)
}

// errorTest says what it means that err is, or is not, of the sort that target names.
func (l *loop) errorTest(err, target ast.Expr, matches bool) []reason {
	v := l.place(target)
	if endsAll := v != nil && (v.Pkg().Path() == "context" || v.Pkg().Path() == "io"); endsAll || !matches {
		return []reason{{kind: pick(matches, foreign, neutral)}}
	}
	return only(reason{kind: sentinel, about: l.originOf(err), subject: l.place(err)})
}

var negated = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
}

// comparison says what it means that x op y holds.
func (l *loop) comparison(x ast.Expr, op token.Token, y ast.Expr) []reason {
	if !l.isElement(x) && l.isElement(y) {
		x, y, op = y, x, pick(op == token.EQL || op == token.NEQ, op, token.ILLEGAL)
	}
	r := reason{kind: compared, about: l.originOf(x), subject: l.root(x), denies: op == token.NEQ}
	other, limit := l.originOf(y), l.info.Types[y]
	r.about.carried = r.about.carried || other.carried
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok && l.builtin(call) == "len" {
		r.subject = l.root(call.Args[0])
	}
	test := op.String() + types.ExprString(y)
	switch {
	case isError(l.info.TypeOf(x)) && test == "!=nil":
		r.kind = failed
	case isError(l.info.TypeOf(x)):
		return l.errorTest(x, y, op == token.EQL && !limit.IsNil())
	case limit.Value != nil && l.isBasic(y, types.IsBoolean):
		return l.reasonsOf(x, (limit.Value.String() == "true") == (op == token.EQL))
	case test == "==nil", test == `==""`:
		r.kind, r.denies = absent, true
	case test == "==0", test == "<=0", test == "<1":
		r.kind = empty
	case test == "!=nil", test == `!=""`, test == "!=0", test == ">0", test == ">=1":
		r.kind, r.denies = marked, false
	case other.element:
		r.kind, r.about, r.denies = flagged, r.about.with(other), false
	case limit.Value != nil && (op == token.EQL || op == token.NEQ):
		r.kind = marked
	}
	return only(r)
}
