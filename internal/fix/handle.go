package fix

// Which database a handle stands for, and whether it carries clauses.

import (
	"go/ast"
	"go/types"
	"slices"
)

// poolOf names the handle that e derives from. In
//
//	s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error { ... })
//
// that is s.db for tx. A getter such as database.Get() counts as a variable. It returns nil if it cannot tell.
func (p *program) poolOf(e ast.Expr) path {
	e, _ = p.databaseChain(e)
	switch e := addressed(e).(type) {
	case *ast.CallExpr:
		getter := p.callee(e)
		if getter == nil || p.isLibrary(getter) || len(e.Args) > 0 {
			return nil
		}
		if getter.Signature().Recv() != nil {
			return p.poolOf(selector(e).X).with(getter)
		}
		return path{getter}
	case *ast.SelectorExpr:
		if field := p.variable(e); field != nil && field.IsField() {
			return p.poolOf(e.X).with(field)
		}
	}
	v := p.variable(addressed(e))
	if !isLocal(v) {
		return p.pathOf(addressed(e))
	}
	values, complete := p.assignedValues(v)
	switch {
	case !complete && p.isAssignedAgain(v), len(values) > 1, len(values) == 1 && values[0].Pos() > e.Pos():
		return nil
	case isParameter(v) && len(values) > 0:
		return nil
	case p.transactionOf(v) != nil:
		return p.poolOf(p.transactionOf(v))
	case len(values) == 1 && !within(e, values[0]) && p.poolOf(values[0]) != nil:
		return p.poolOf(values[0])
	}
	return path{v}
}

func (p *program) isAssignedAgain(v *types.Var) bool {
	return slices.ContainsFunc(p.uses[v], isAssigned)
}

var runsInTransaction = oneOf("Transaction RunInTx")

// transactionOf returns the call that gives v its value, if v is the parameter of a transaction's function literal.
func (p *program) transactionOf(v *types.Var) ast.Expr {
	if name, ok := p.declared[v]; ok && isParameter(v) && p.isTransactionBody(functionOf(name)) {
		return functionOf(name).Parent().Node().(ast.Expr)
	}
	return nil
}

func (p *program) isTransactionBody(function cursor) bool {
	call := function.Parent().Node()
	return is[*ast.FuncLit](function.Node()) && p.isDatabaseCall(call) && runsInTransaction(methodName(call))
}

// atCall restates a pool that starts from a function's parameter or receiver in the terms of a caller.
func (p *program) atCall(pool path, function cursor, call *ast.CallExpr) path {
	if pool == nil {
		return nil
	}
	root, ok := pool[0].(*types.Var)
	if !ok || !isLocal(root) {
		return pool
	}
	if argument := p.argumentFor(root, function, call); argument != nil {
		return p.poolOf(argument).with(pool[1:]...)
	}
	return nil
}

var keepsHandleBare = oneOf("WithContext Debug Begin Session Transaction")

// isBareHandle reports whether a *gorm.DB is no half-built statement, wherever it may come from.
// A half-built one may have chosen columns already, and would keep an Omit for all its later uses.
func (p *program) isBareHandle(e ast.Expr, seen map[ast.Expr]bool) bool {
	if seen[e] {
		return true
	}
	seen[e] = true
	areBare := func(values []ast.Expr) bool {
		return all(values, func(value ast.Expr) bool { return p.isBareHandle(value, seen) })
	}
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if fn := p.callee(call); packageOf(fn) == gormPath {
			return fn.Name() == "Open" || (keepsHandleBare(fn.Name()) && p.isBareHandle(selector(call).X, seen))
		}
		callees := p.callees(call)
		return len(callees) > 0 && all(callees, func(callee cursor) bool {
			handles, ok := p.returnedHandles(callee)
			return ok && areBare(handles)
		})
	}
	v := p.variable(e)
	if v == nil {
		return p.isNil(e)
	}
	if !isType(v.Type(), gormPath, "DB") { // a struct that embeds the handle
		embedded, _, _ := types.LookupFieldOrMethod(v.Type(), true, v.Pkg(), "DB")
		if v, _ = embedded.(*types.Var); v == nil || !isType(v.Type(), gormPath, "DB") {
			return false
		}
	}
	values, complete := p.assignedValues(v)
	if complete && isParameter(v) {
		var passed []ast.Expr
		passed, complete = p.passedValues(v)
		values = append(values, passed...)
	}
	return complete && areBare(values)
}

// returnedHandles lists what a function may return as a *gorm.DB. It fails on a bare return.
func (p *program) returnedHandles(function cursor) ([]ast.Expr, bool) {
	var handles []ast.Expr
	for _, ret := range returns(function) {
		results := ret.Node().(*ast.ReturnStmt).Results
		if len(results) == 0 {
			return nil, false
		}
		for i, result := range results {
			if len(results) == 1 || isType(p.signature(function).Results().At(i).Type(), gormPath, "DB") {
				handles = append(handles, result)
			}
		}
	}
	return handles, true
}

// passedValues lists what the program's callers pass for a parameter.
func (p *program) passedValues(parameter *types.Var) ([]ast.Expr, bool) {
	if begin := p.transactionOf(parameter); begin != nil {
		return []ast.Expr{begin}, true
	}
	function := functionOf(p.declared[parameter])
	calls, complete := p.callers(function)
	var values []ast.Expr
	for _, call := range calls {
		values = append(values, p.argumentFor(parameter, function, call.Node().(*ast.CallExpr)))
	}
	return values, complete && !slices.Contains(values, nil)
}
