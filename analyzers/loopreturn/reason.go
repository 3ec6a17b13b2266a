package loopreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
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
	differs bool       // it is not equal to a key from outside
}

// An edge is one outcome of a block that ends in a condition.
type edge struct {
	from  *cfg.Block
	taken bool
}

// branching is the if statement or the clause whose condition it is.
func (e edge) branching() ast.Stmt { return e.from.Succs[0].Stmt }

func (e edge) other() *cfg.Block {
	if e.taken {
		return e.from.Succs[1]
	}
	return e.from.Succs[0]
}

func (e edge) pos() token.Pos { return e.branching().Pos() }

// condition gives an if statement's or a case clause's test as an expression. It is nil for any other branching.
func (f *function) condition(e edge) ast.Expr {
	switch stmt := e.branching().(type) {
	case *ast.IfStmt:
		return stmt.Cond
	case *ast.CaseClause:
		if s, ok := f.owner[stmt].(*ast.SwitchStmt); ok {
			value := e.from.Nodes[len(e.from.Nodes)-1].(ast.Expr)
			if s.Tag == nil {
				return value
			}
			return &ast.BinaryExpr{X: s.Tag, Op: token.EQL, Y: value}
		}
	}
	return nil
}

// reasonsAt lists the ways to take an edge. There is at least one.
func (l *loop) reasonsAt(e edge) []reason {
	if cond := l.condition(e); cond != nil {
		return l.reasonsOf(cond, e.taken)
	}
	switch clause := e.branching().(type) {
	case *ast.CaseClause:
		about := l.originOf(switchedOn(l.owner[clause].(*ast.TypeSwitchStmt)))
		if e.taken {
			return own(marker, about, nil)
		}
		about.itself = false
		return own(absent, about, nil)
	case *ast.CommClause:
		if send, ok := clause.Comm.(*ast.SendStmt); ok && !e.taken {
			return own(absent, origin{}.with(l.originOf(send.Chan)), nil) // Its channel has no room.
		}
	}
	return []reason{{kind: stop}}
}

// own gives a reason of the kind, if the value belongs to this element alone.
func own(k kind, about origin, subject *types.Var) []reason {
	switch {
	case !about.element || about.carried:
		k = stop
	case about.itself && (k == absent || k == empty):
		k = marker
	}
	return []reason{{kind: k, about: about, subject: subject}}
}

// both gives the ways in which two conditions hold together.
func both(a, b []reason) []reason {
	if len(a) > 1 && len(b) > 1 {
		b = []reason{slices.MinFunc(b, func(x, y reason) int { return int(x.kind - y.kind) })}
	}
	var joined []reason
	for _, x := range a {
		for _, y := range b {
			if y.kind < x.kind {
				joined = append(joined, y)
			} else {
				joined = append(joined, x)
			}
		}
	}
	return joined
}

func (l *loop) reasonsOf(cond ast.Expr, value bool) []reason {
	switch x := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			return l.reasonsOf(x.X, !value)
		}
	case *ast.BinaryExpr:
		if x.Op != token.LAND && x.Op != token.LOR {
			return l.comparison(x.X, x.Op, x.Y, value)
		}
		a, b := l.reasonsOf(x.X, value), l.reasonsOf(x.Y, value)
		if (x.Op == token.LAND) == value {
			return both(l.unlessForced(x.X, value, a, b), l.unlessForced(x.Y, value, b, a))
		}
		return slices.Concat(a, b)
	case *ast.CallExpr:
		return l.answer(x, value)
	case *ast.Ident:
		if w, ok := l.definition(x); ok {
			return l.stored(w, value)
		}
	}
	return flag(l.originOf(cond), value)
}

// unlessForced disregards an option that is off, as in !force && upToDate. Beside a failure, it is what asks for the stop.
func (l *loop) unlessForced(cond ast.Expr, value bool, reasons, others []reason) []reason {
	not, isNot := ast.Unparen(cond).(*ast.UnaryExpr)
	if o := l.originOf(cond); isNot && not.Op == token.NOT && value && o == (origin{outside: true}) && others[0].kind != failed {
		return []reason{{kind: neutral}}
	}
	return reasons
}

func flag(about origin, value bool) []reason {
	reasons := own(flagged, about, nil)
	reasons[0].affirms = value
	return reasons
}

// stored says what it means that the boolean which a write stored has the value.
func (l *loop) stored(w write, value bool) []reason {
	about := origin{}.with(l.originOf(w.value))
	switch {
	case !w.commaOK:
		return l.reasonsOf(w.value, value)
	case !value:
		return own(absent, about, nil)
	case is[*ast.IndexExpr](w.value):
		return flag(about, value) // It is in a set.
	}
	return own(present, about, nil)
}

// answer says what it means that a call gave the value.
func (l *loop) answer(call *ast.CallExpr, value bool) []reason {
	about := l.originOf(call)
	switch {
	case len(call.Args) > 0 && isError(l.info.TypeOf(call.Args[0])):
		return l.errorTest(call.Args[0], call.Args[len(call.Args)-1], value)
	case !l.computes(call), l.packageOf(call) == "slices":
	case slices.ContainsFunc(l.payload(call), isKey):
		return own(compared, about, nil) // as time.After and strings.EqualFold
	case l.described(call).Library != nil && l.receiver(call) == nil:
		return own(marker, about, nil)
	}
	return flag(about, value)
}

// isKey reports whether a list could be sorted or searched by values like v. Nil stands for the clock.
func isKey(v *types.Var) bool {
	if v == nil {
		return true
	}
	return !is[*types.Pointer](v.Type().Underlying()) && !types.IsInterface(v.Type()) && !is[*types.Map](v.Type().Underlying())
}

// payload lists the variables from outside that a call is given, but for a context, and for the receiver of the user's own method.
func (l *loop) payload(call *ast.CallExpr) []*types.Var {
	operands := call.Args
	if receiver := l.receiver(call); receiver != nil && l.described(call).Library != nil {
		operands = append([]ast.Expr{receiver}, operands...)
	}
	var given []*types.Var
	for _, arg := range operands {
		isClock := hasCall(arg, func(c *ast.CallExpr) bool { return l.packageOf(c) == "time" && l.receiver(c) == nil })
		if o := l.originOf(arg); !o.element && (o.outside || isClock) && !l.isContext(arg) {
			given = append(given, l.place(arg))
		}
	}
	return given
}

// errorTest says what it means that err is, or is not, of the sort that target names.
func (l *loop) errorTest(err, target ast.Expr, matches bool) []reason {
	if !matches {
		return []reason{{kind: neutral}}
	}
	if v := l.place(target); v != nil && v.Pkg() != nil && (v.Pkg().Path() == "context" || v.Pkg().Path() == "io") {
		return []reason{{kind: stop}}
	}
	return own(sentinel, l.originOf(err), l.place(err))
}

var (
	negated = map[token.Token]token.Token{
		token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
	}
	mirrored = map[token.Token]token.Token{
		token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
	}
)

// comparison says what it means that x op y has the value.
func (l *loop) comparison(x ast.Expr, op token.Token, y ast.Expr, value bool) []reason {
	if !value {
		op = negated[op]
	}
	if !l.isElement(x) && l.isElement(y) {
		x, y, op = y, x, mirrored[op]
	}
	about, other, limit := l.originOf(x), l.originOf(y), l.info.Types[y]
	about.carried = about.carried || other.carried || (!other.element && other.call != nil)
	subject, isCount := l.root(x), l.isBasic(x, types.IsNumeric) && !l.isNamedConstant(y)
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok && l.builtin(call) == "len" {
		subject = l.root(call.Args[0])
	}
	switch text := constantText(limit); {
	case isError(l.info.TypeOf(x)) && !limit.IsNil():
		return l.errorTest(x, y, op == token.EQL)
	case isError(l.info.TypeOf(x)) && op == token.EQL:
		return []reason{{kind: neutral}}
	case isError(l.info.TypeOf(x)):
		return own(failed, about, subject)
	case text == "true" || text == "false":
		return l.reasonsOf(x, (text == "true") == (op == token.EQL))
	case (limit.IsNil() || text == `""`) && op == token.EQL:
		return own(absent, about, subject)
	case isCount && slices.Contains([]string{"==0", "<=0", "<1"}, op.String()+text):
		return own(empty, about, subject)
	case limit.IsNil(), text == `""`, isCount && slices.Contains([]string{"!=0", ">0", ">=1"}, op.String()+text):
		return own(present, about, subject)
	case other.element:
		return flag(about.with(other), true)
	case limit.Value != nil && (op == token.EQL || op == token.NEQ):
		return own(marker, about, subject)
	}
	reasons := own(compared, about, subject)
	reasons[0].differs = op == token.NEQ && reasons[0].kind == compared
	return reasons
}

func constantText(tv types.TypeAndValue) string {
	if tv.Value == nil {
		return "?"
	}
	if tv.Value.Kind() == constant.Float {
		return constant.ToInt(tv.Value).String()
	}
	return tv.Value.String()
}

func (p *pkg) isBasic(e ast.Expr, info types.BasicInfo) bool {
	basic, ok := p.underlying(e).(*types.Basic)
	return ok && basic.Info()&info != 0
}

func (p *pkg) isNamedConstant(e ast.Expr) bool {
	return p.info.Types[e].Value != nil && !is[*ast.BasicLit](e)
}
