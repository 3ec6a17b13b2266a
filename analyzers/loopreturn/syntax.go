package loopreturn

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/state"
)

// pkg is the package under analysis, with what has been learned of its functions.
type pkg struct {
	info      *types.Info
	types     *types.Package
	bodies    map[types.Object]*ast.BlockStmt
	functions map[*ast.BlockStmt]*function
	effects   map[*ast.BlockStmt]work
	known     map[types.Object]catalog.Func
}

func newPackage(pass *analysis.Pass) *pkg {
	p := &pkg{info: pass.TypesInfo, types: pass.Pkg, bodies: map[types.Object]*ast.BlockStmt{}}
	p.functions, p.effects, p.known = map[*ast.BlockStmt]*function{}, map[*ast.BlockStmt]work{}, map[types.Object]catalog.Func{}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				p.bodies[p.info.Defs[fn.Name]] = fn.Body
			}
		}
	}
	return p
}

// place returns the variable or field that holds what e names: f for x.f[i].
func (p *pkg) place(e ast.Expr) *types.Var {
	switch e := e.(type) {
	case nil:
		return nil
	case *ast.Ident:
		v, _ := p.info.ObjectOf(e).(*types.Var)
		return v
	case *ast.SelectorExpr:
		return p.place(e.Sel)
	}
	return p.place(operand(e))
}

// root returns the variable from which e starts: x for x.f[i].g().
func (p *pkg) root(e ast.Expr) *types.Var {
	if call, ok := e.(*ast.CallExpr); ok {
		return p.root(p.receiver(call))
	}
	if selector, ok := e.(*ast.SelectorExpr); operand(e) != nil && (!ok || p.info.Selections[selector] != nil) {
		return p.root(operand(e))
	}
	return p.place(e)
}

// operand returns the expression of which e takes a part or another view, or nil.
func operand(e ast.Expr) (x ast.Expr) {
	switch e.(type) {
	case *ast.ParenExpr, *ast.StarExpr, *ast.UnaryExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.SliceExpr, *ast.TypeAssertExpr:
		has(e, func(first ast.Expr) bool { x = first; return first != e })
	}
	return x
}

// receiver returns x for x.f(), whether f is a method or a field, and otherwise nil.
func (p *pkg) receiver(call *ast.CallExpr) ast.Expr {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && p.info.Selections[selector] != nil {
		return selector.X
	}
	return nil
}

// bodyOf returns the body of a callee of this package, or nil. It looks past one that only returns what another does.
func (p *pkg) bodyOf(call *ast.CallExpr) *ast.BlockStmt {
	body := p.bodies[typeutil.Callee(p.info, call)]
	if body != nil && len(body.List) == 1 {
		if stmt, ok := body.List[0].(*ast.ReturnStmt); ok && len(stmt.Results) == 1 && is[*ast.CallExpr](stmt.Results[0]) {
			return cmp.Or(p.bodies[typeutil.Callee(p.info, stmt.Results[0].(*ast.CallExpr))], body)
		}
	}
	return body
}

func (p *pkg) described(call *ast.CallExpr) catalog.Func {
	callee, _ := typeutil.Callee(p.info, call).(*types.Func)
	if _, ok := p.known[callee]; !ok && p.packageOf(call) != "" {
		receiver := ""
		if recv := callee.Signature().Recv(); recv != nil {
			receiver = typeName(recv.Type())
		}
		p.known[callee] = catalog.Lookup(p.packageOf(call), receiver, callee.Name())
	}
	return p.known[callee]
}

func (p *pkg) usesStore(call *ast.CallExpr) bool {
	library := p.described(call).Library
	return library != nil && library.Store != state.Memory && !library.InProcess
}

func (p *pkg) packageOf(call *ast.CallExpr) string {
	if callee, ok := typeutil.Callee(p.info, call).(*types.Func); ok && callee.Pkg() != nil {
		return callee.Pkg().Path()
	}
	return ""
}

func (p *pkg) builtin(call *ast.CallExpr) string {
	if builtin, ok := typeutil.Callee(p.info, call).(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (p *pkg) canFail(call *ast.CallExpr) bool {
	if results, ok := p.info.TypeOf(call).(*types.Tuple); ok {
		return results.Len() > 0 && isError(results.At(results.Len()-1).Type())
	}
	return isError(p.info.TypeOf(call))
}

func (p *pkg) takesContext(call *ast.CallExpr) bool {
	return len(call.Args) > 0 && p.isContext(call.Args[0])
}

func (p *pkg) isContext(e ast.Expr) bool {
	deadline, _, _ := types.LookupFieldOrMethod(p.info.TypeOf(e), true, nil, "Deadline")
	return is[*types.Func](deadline)
}

func (p *pkg) underlying(e ast.Expr) types.Type { return p.info.TypeOf(e).Underlying() }

func (p *pkg) isBasic(e ast.Expr, info types.BasicInfo) bool {
	basic, ok := p.underlying(e).(*types.Basic)
	return ok && basic.Info()&info != 0
}

func typeName(t types.Type) string {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

var errorType = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

func isError(t types.Type) bool {
	return t != nil && !is[*types.Tuple](t) && types.Implements(t, errorType)
}

func declaredIn(v *types.Var, n ast.Node) bool { return v != nil && contains(n, v.Pos()) }

func isLocal(v *types.Var, body ast.Node) bool {
	return declaredIn(v, body) || (v != nil && v.Kind() == types.ResultVar)
}

func contains(outer ast.Node, pos token.Pos) bool { return outer.Pos() <= pos && pos < outer.End() }

func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

// has reports whether root, or a node within it, is an N that accept accepts.
func has[N ast.Node](root ast.Node, accept func(N) bool) bool {
	for n := range ast.Preorder(root) {
		if n, ok := n.(N); ok && accept(n) {
			return true
		}
	}
	return false
}

func is[T any](value any) bool { _, ok := value.(T); return ok }

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
