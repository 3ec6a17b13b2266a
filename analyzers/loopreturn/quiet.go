package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"
)

// isQuiet answers question 1: neither the results nor the branch tell anyone that the loop was cut short.
func (e *exit) isQuiet(r reason) bool {
	return e.looksFinal(r) && !slices.ContainsFunc(e.branch, e.tells)
}

func (e *exit) returnsError() bool {
	return e.results.Len() > 0 && isError(e.results.At(e.results.Len()-1).Type())
}

// returnsTotal reports whether the first result is a variable that the loop adds to, and not a verdict.
func (e *exit) returnsTotal() bool {
	if e.results.Len() == 0 {
		return false
	}
	_, v, _ := e.result(e.stmt, 0)
	return v != nil && !isError(v.Type()) && slices.ContainsFunc(e.writes[v], e.accumulates)
}

// looksFinal reports whether the exit gives the results that the return after the loop gives on success.
func (e *exit) looksFinal(r reason) bool {
	for i := range e.results.Len() {
		value, v, ok := e.result(e.stmt, i)
		usual, usualVar, usualOK := e.result(e.final, i)
		switch {
		case !ok || !usualOK:
			return false
		case isError(e.results.At(i).Type()):
			if (usual != nil && e.makesError(usual)) || (!e.info.Types[value].IsNil() && !e.isNil(v, r)) {
				return false
			}
		case v != nil && v == usualVar:
			if slices.ContainsFunc(e.writes[v], func(w write) bool { return w.end > e.loop.stmt.Pos() && !e.accumulates(w) }) {
				return false // It says how far the loop got.
			}
		case value != nil && e.info.Types[value].IsNil() && usualVar != nil && e.merges(r):
		case value == nil || usual == nil || types.ExprString(value) != types.ExprString(usual) || types.ExprString(value) == "false":
			return false
		}
	}
	return true
}

func (e *exit) accumulates(w write) bool {
	return contains(e.loop.stmt, w.end) && (w.adds || !is[*ast.Ident](w.target))
}

// result gives a return's i-th result, and the variable that it is, if any. A bare return has only the variable.
func (f *function) result(stmt *ast.ReturnStmt, i int) (value ast.Expr, v *types.Var, ok bool) {
	switch len(stmt.Results) {
	case 0:
		return nil, f.results.At(i), true
	case f.results.Len():
		if value = stmt.Results[i]; is[*ast.Ident](value) {
			v = f.place(value)
		}
		return value, v, true
	}
	return nil, nil, false
}

// isNil reports whether an error variable is nil at the return, when r is the reason for it:
// it was tested since its last write, and an error would not have led here.
func (e *exit) isNil(v *types.Var, r reason) bool {
	if v == nil || v == r.subject || !isLocal(v, e.function.body) {
		return false
	}
	written := token.NoPos
	for _, w := range e.writes[v] {
		if w.end < e.stmt.Pos() && w.value != nil {
			written = w.end
		}
	}
	for _, block := range e.blocks {
		if len(block.Succs) < 2 {
			continue
		}
		cond := e.condition(edge{from: block})
		if cond == nil || cond.Pos() < written || cond.Pos() > e.stmt.Pos() {
			continue
		}
		for i, next := range block.Succs {
			// In err != nil || empty, it is nil for the other reason.
			reasons := e.reasonsOf(cond, i == 0)
			isTest := slices.ContainsFunc(reasons, func(r reason) bool { return r.kind != sentinel && r.subject == v })
			if isTest && (len(reasons) > 1 || !reachable(next, func(b *cfg.Block) bool { return b != block })[e.block]) {
				return true
			}
		}
	}
	return written == token.NoPos
}

// tells reports whether a statement of the branch does what the caller, or someone else, could take for an outcome.
// It may log, count, unlock, and report on this element in the way that the loop does on the others.
func (e *exit) tells(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.ReturnStmt:
		return false
	case *ast.IncDecStmt:
		return e.root(n.X) == nil || e.root(n.X).Kind() == types.PackageVar
	case *ast.SendStmt:
		return e.isElement(n.Chan) || isError(e.info.TypeOf(n.Value)) || !e.isUsedAhead(n.Chan, nil)
	case *ast.AssignStmt:
		isSeen := func(w write) bool {
			return !is[*ast.Ident](w.target) || !contains(e.function.body, e.place(w.target).Pos())
		}
		if slices.ContainsFunc(e.writesIn(n), isSeen) {
			return true
		}
	}
	return hasCall(n, func(call *ast.CallExpr) bool {
		if e.logs(call) || (e.computes(call) && e.packageOf(call) != "sync" && e.builtin(call) == "") {
			return false
		}
		if stmt, ok := n.(*ast.ExprStmt); ok && stmt.X != call {
			return false // an argument
		}
		if e.builtin(call) != "" {
			return is[*ast.ExprStmt](n)
		}
		return !e.isRoutine(call)
	})
}

// isRoutine reports whether a call in the branch is one that the loop also makes, or is to the same reporter, when it goes on.
func (e *exit) isRoutine(call *ast.CallExpr) bool {
	receiver, callee := e.receiver(call), typeutil.Callee(e.info, call)
	switch {
	case receiver == nil:
		return false
	case len(call.Args) == 0:
		e.tidies = true
		return e.packageOf(call) == "sync" || e.isUsedAhead(receiver, callee)
	case e.isElement(receiver) || !e.isElement(call):
		return false
	case e.returnsError(): // It had a way to fail, and chose not to.
		return e.isUsedAhead(receiver, nil)
	}
	return e.isUsedAhead(receiver, callee)
}

// isUsedAhead reports whether the body, apart from returning branches, sends on or calls a method of what sink names.
// With a method, only that one counts.
func (e *exit) isUsedAhead(sink ast.Expr, method types.Object) bool {
	isUse := func(call *ast.CallExpr) bool {
		return e.place(e.receiver(call)) == e.place(sink) && (method == nil || method == typeutil.Callee(e.info, call))
	}
	for block := range e.ahead {
		for _, n := range block.Nodes {
			if send, ok := n.(*ast.SendStmt); (ok && e.place(send.Chan) == e.place(sink)) || hasCall(n, isUse) {
				return e.place(sink) != nil
			}
		}
	}
	return false
}
