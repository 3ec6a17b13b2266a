package loopreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// packageInfo answers the questions that need no loop.
type packageInfo struct {
	info   *types.Info
	bodies map[types.Object]*ast.BlockStmt
	pure   map[types.Object]bool
}

func newPackage(info *types.Info, files []*ast.File) *packageInfo {
	p := &packageInfo{info: info, bodies: map[types.Object]*ast.BlockStmt{}, pure: map[types.Object]bool{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				p.bodies[info.Defs[fn.Name]] = fn.Body
			}
		}
	}
	return p
}

// variable returns the variable that e names, or nil.
func (p *packageInfo) variable(e ast.Expr) *types.Var {
	id, ok := ast.Unparen(e).(*ast.Ident)
	if !ok || id.Name == "_" {
		return nil
	}
	v, _ := p.info.ObjectOf(id).(*types.Var)
	return v
}

// root returns the variable that a chain of fields, indexes and method calls starts from, or nil.
func (p *packageInfo) root(e ast.Expr) *types.Var {
	for {
		switch x := ast.Unparen(e).(type) {
		case *ast.SelectorExpr:
			e = x.X
		case *ast.IndexExpr:
			e = x.X
		case *ast.StarExpr:
			e = x.X
		case *ast.CallExpr:
			e = x.Fun
		default:
			return p.variable(e)
		}
	}
}

func (p *packageInfo) underlying(e ast.Expr) types.Type {
	if t := p.info.TypeOf(e); t != nil {
		return t.Underlying()
	}
	return types.Typ[types.Invalid]
}

func (p *packageInfo) isBasic(e ast.Expr, info types.BasicInfo) bool {
	b, ok := p.underlying(e).(*types.Basic)
	return ok && b.Info()&info != 0
}

func (p *packageInfo) isConstant(e ast.Expr) bool { return p.info.Types[e].Value != nil }

func (p *packageInfo) isNil(e ast.Expr) bool { return p.info.Types[e].IsNil() }

// isZero reports whether e is nil or a literal zero value. A named constant is a state, whatever its number.
func (p *packageInfo) isZero(e ast.Expr) bool {
	switch x := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return len(x.Elts) == 0
	case *ast.BasicLit:
		return x.Value == `""` || x.Kind != token.STRING && p.isNumber(x, 0)
	}
	return p.isNil(e)
}

func (p *packageInfo) isNumber(e ast.Expr, n int64) bool {
	v := p.info.Types[e].Value
	return v != nil && (v.Kind() == constant.Int || v.Kind() == constant.Float) &&
		constant.Compare(v, token.EQL, constant.MakeInt64(n))
}

// lengthOf returns x for len(x) or x.Len(), else nil.
func (p *packageInfo) lengthOf(e ast.Expr) ast.Expr {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	switch {
	case ok && p.builtin(call) == "len":
		return call.Args[0]
	case ok && calleeName(call) == "Len":
		return p.receiver(call)
	}
	return nil
}

func (p *packageInfo) builtin(call *ast.CallExpr) string {
	if b, ok := typeutil.Callee(p.info, call).(*types.Builtin); ok {
		return b.Name()
	}
	return ""
}

// receiver returns x for a call of x's method or function field, else nil.
func (p *packageInfo) receiver(call *ast.CallExpr) ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && p.info.Selections[sel] != nil {
		return sel.X
	}
	return nil
}

// calleePackage returns the import path of the called function, if that is known.
func (p *packageInfo) calleePackage(call *ast.CallExpr) string {
	if fn, ok := typeutil.Callee(p.info, call).(*types.Func); ok && fn.Pkg() != nil {
		return fn.Pkg().Path()
	}
	return ""
}

func (p *packageInfo) resultsOf(call *ast.CallExpr) *types.Tuple {
	if sig, ok := p.underlying(call.Fun).(*types.Signature); ok {
		return sig.Results()
	}
	return nil
}

// canFail reports whether the call returns an error or takes a context.
func (p *packageInfo) canFail(call *ast.CallExpr) bool {
	results := p.resultsOf(call)
	return results.Len() > 0 && isError(results.At(results.Len()-1).Type()) ||
		len(call.Args) > 0 && p.isContext(call.Args[0])
}

func (p *packageInfo) isContext(e ast.Expr) bool {
	return typeName(p.info.TypeOf(e)) == "context.Context"
}

// isNewError reports whether e is an error that is never nil.
func (p *packageInfo) isNewError(e ast.Expr) bool {
	if !isError(p.info.TypeOf(e)) {
		return false
	}
	switch x := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		return calleeName(x) == "New" || calleeName(x) == "Errorf"
	case *ast.UnaryExpr, *ast.CompositeLit:
		return true
	}
	return p.isGlobal(e)
}

// isGlobal reports whether e names a package's variable.
func (p *packageInfo) isGlobal(e ast.Expr) bool {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		e = sel.Sel
	}
	v := p.variable(e)
	return v != nil && v.Kind() == types.PackageVar
}

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

func isError(t types.Type) bool {
	return t != nil && t.Underlying() != types.Typ[types.Invalid] && types.Implements(t, errorInterface)
}

// typeName gives a named type, or a pointer to one, as path.Name.
func typeName(t types.Type) string {
	if ptr, ok := types.Unalias(t).(*types.Pointer); ok {
		t = ptr.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		return named.Obj().Pkg().Path() + "." + named.Obj().Name()
	}
	return ""
}

// lastName returns the final identifier of a name, field or call, or the text of a literal.
func lastName(e ast.Expr) string {
	switch x := ast.Unparen(e).(type) {
	case *ast.Ident:
		return x.Name
	case *ast.BasicLit:
		return x.Value
	case *ast.SelectorExpr:
		return x.Sel.Name
	case *ast.IndexExpr:
		return lastName(x.X)
	case *ast.StarExpr:
		return lastName(x.X)
	case *ast.CallExpr:
		return lastName(x.Fun)
	}
	return ""
}

func calleeName(call *ast.CallExpr) string { return lastName(call.Fun) }

// withoutNot strips parentheses and negations, and gives the value that the rest has when cond has the given one.
func withoutNot(cond ast.Expr, value bool) (ast.Expr, bool) {
	cond = ast.Unparen(cond)
	if not, ok := cond.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		return withoutNot(not.X, !value)
	}
	return cond, value
}

func isBlank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == "_"
}

func declaredIn(v *types.Var, n ast.Node) bool {
	return v != nil && n.Pos() <= v.Pos() && v.Pos() < n.End()
}
