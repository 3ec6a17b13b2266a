package loopreturn

import (
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/racevet/racevet/internal/catalog"
)

// isQuiet reports whether nobody can tell the return from the one after a complete loop.
func (e *exit) isQuiet(r reason) bool {
	for i := range e.results.Len() {
		if !e.looksFinal(i, r) {
			return false
		}
	}
	return !slices.ContainsFunc(e.branch, e.tells) && !e.mayHaveAnswered(r.about.call)
}

// looksFinal reports whether the i-th result is the one that a complete run gives on success.
func (e *exit) looksFinal(i int, r reason) bool {
	value, v := e.result(e.stmt, i)
	usual, usualVar := e.result(e.final, i)
	switch {
	case isError(e.results.At(i).Type()):
		return !e.makesError(usual) && (e.info.Types[value].IsNil() || (v != r.subject && e.isChecked(v)))
	case v != nil && v == usualVar: // A total is the same in form. Anything else that is written says how far the loop got.
		return !slices.ContainsFunc(e.writes[v], func(w write) bool {
			return w.end > e.loop.stmt.Pos() && (w.end > e.loop.stmt.End() || (!w.adds && is[*ast.Ident](w.target)))
		})
	case e.info.Types[value].IsNil() && usualVar != nil:
		return e.merges(r)
	}
	return value != nil && usual != nil && spell(value) == spell(usual) && spell(value) != "false"
}

// spell gives all of an expression's text. types.ExprString leaves out what is within a literal.
func spell(e ast.Expr) string {
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), e) // A Builder takes all that it is given.
	return text.String()
}

// result gives a return's i-th result, and the variable that it is, if any. A bare return has only the variable.
func (f *function) result(stmt *ast.ReturnStmt, i int) (ast.Expr, *types.Var) {
	if len(stmt.Results) == 0 {
		return nil, f.results.At(i)
	}
	value := stmt.Results[min(i, len(stmt.Results)-1)]
	return value, pick(is[*ast.Ident](value), f.place(value), nil)
}

// isChecked reports whether a local error has been compared since its last write, and so is nil unless it is what leads here.
func (e *exit) isChecked(v *types.Var) bool {
	written := token.NoPos
	if w := lastBefore(e.writes[v], e.stmt.Pos()); w != nil {
		written = w.end
	}
	isTest := func(test *ast.BinaryExpr) bool {
		return written <= test.Pos() && test.Pos() < e.stmt.Pos() && e.place(test.X) == v
	}
	return isLocal(v, e.function.body) && (written == token.NoPos || has(e.function.body, isTest))
}

// makesError reports whether e is an error of its own, such as errors.New(text) or a sentinel, and so not nil.
func (p *pkg) makesError(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		wraps := func(arg ast.Expr) bool { return isError(p.info.TypeOf(arg)) && !p.makesError(arg) }
		return p.described(call).Action == catalog.NewError && !slices.ContainsFunc(call.Args, wraps)
	}
	v := p.place(e)
	return is[*ast.CompositeLit](operand(e)) || is[*ast.CompositeLit](e) || (v != nil && v.Kind() == types.PackageVar)
}

// tells reports whether anyone could take a statement on the way to the return for an outcome.
// It may log, count, unlock, and report on this element where the loop reports on the others.
func (e *exit) tells(stmt ast.Stmt) bool {
	switch s := stmt.(type) {
	case *ast.IncDecStmt:
		return false
	case *ast.SendStmt:
		return isError(e.info.TypeOf(s.Value)) || e.isElement(s.Chan) || !e.isRoutine(e.place(s.Chan))
	case *ast.ExprStmt:
		call, isCall := s.X.(*ast.CallExpr)
		if isCall && e.described(call).Verb == catalog.Add && !e.usesStore(call) {
			return false
		}
		if !isCall || !e.isElement(call) || e.isElement(e.receiver(call)) {
			return e.work(s) != 0
		}
		// Any method of the reporter will do if the function had a way to fail, and chose not to.
		isReport := e.isRoutine(typeutil.Callee(e.info, call)) || (e.returnsError() && e.isRoutine(e.place(e.receiver(call))))
		return !isReport && e.work(s) != 0
	}
	return e.work(stmt).has(stores | acts)
}

// isRoutine reports whether a channel, a function or a receiver is also used by an iteration that goes on.
func (e *exit) isRoutine(sink types.Object) bool {
	isSink := func(id *ast.Ident) bool { return sink != nil && e.info.Uses[id] == sink }
	return slices.ContainsFunc(e.onward, func(stmt ast.Stmt) bool { return has(stmt, isSink) })
}

// mayHaveAnswered reports whether the call that the guard asks is lent the response, and has no other way to give its reason.
//
//	if !mayEdit(w, page) { return }
func (e *exit) mayHaveAnswered(call *ast.CallExpr) bool {
	return call != nil && !e.canFail(call) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		t := e.info.TypeOf(arg)
		return slices.ContainsFunc(slices.Collect(types.NewMethodSet(t).Methods()), func(method *types.Selection) bool {
			m := method.Obj()
			return m.Pkg() != nil && catalog.Lookup(m.Pkg().Path(), typeName(t), m.Name()).Action == catalog.Respond
		})
	})
}
