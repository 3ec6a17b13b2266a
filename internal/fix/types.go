package fix

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// under returns t's underlying type if that is a T, and otherwise nil.
func under[T types.Type](t types.Type) T {
	var found T
	if t != nil {
		found, _ = t.Underlying().(T)
	}
	return found
}

// pointee returns T for *T, and otherwise t.
func pointee(t types.Type) types.Type {
	if pointer := under[*types.Pointer](t); pointer != nil {
		return pointer.Elem()
	}
	return t
}

func structOf(t types.Type) *types.Struct { return under[*types.Struct](pointee(t)) }

// typeName returns the declaration of T for T or *T, or nil.
func typeName(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(pointee(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// packageOf returns the import path of a declaration, and "" for a predeclared one or none.
func packageOf[T interface {
	comparable
	Pkg() *types.Package
}](object T) string {
	var none T
	if object == none || object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// isType reports whether t is the named type, or points to it.
func isType(t types.Type, pkgPath, name string) bool {
	declared := typeName(t)
	return packageOf(declared) == pkgPath && declared != nil && declared.Name() == name
}

// sqlOf returns the constant text in a call's first argument after any context, and otherwise "".
func (p *program) sqlOf(call *ast.CallExpr) string {
	for _, argument := range call.Args {
		if !isType(p.info.TypeOf(argument), "context", "Context") {
			return p.constantText(argument)
		}
	}
	return ""
}

// verbOf returns the first word of a statement, in capitals.
func verbOf(sql string) string {
	for word := range strings.FieldsSeq(sql) {
		return strings.ToUpper(word)
	}
	return ""
}

func isError(t types.Type) bool { return isType(t, "", "error") }

// hasMethod reports whether t or *t has a method whose name wanted accepts.
func hasMethod(t types.Type, wanted func(string) bool) bool {
	return slices.ContainsFunc(methodsOf(t), func(method *types.Func) bool { return wanted(method.Name()) })
}

func methodsOf(t types.Type) []*types.Func {
	var methods []*types.Func
	for _, selection := range typeutil.IntuitiveMethodSet(pointee(t), nil) {
		methods = append(methods, selection.Obj().(*types.Func).Origin())
	}
	return methods
}

// needsClosing reports whether dropping a value of the type may leak something.
func needsClosing(t types.Type) bool {
	return hasMethod(t, oneOf("Close Stop Shutdown Release Disconnect Cancel Destroy Free"))
}

// inTrees returns a test for import paths at or beneath the given ones.
func inTrees(roots string) func(pkgPath string) bool {
	list := strings.Fields(roots)
	return func(pkgPath string) bool {
		return slices.ContainsFunc(list, func(root string) bool { return strings.HasPrefix(pkgPath+"/", root+"/") })
	}
}

const (
	gormPath = "gorm.io/gorm"
	bunPath  = "github.com/uptrace/bun"
	xormPath = "xorm.io/xorm"
)

var (
	isDatabasePackage = inTrees(gormPath + " " + bunPath + " " + xormPath +
		" database/sql github.com/jinzhu/gorm github.com/jmoiron/sqlx github.com/jackc/pgx")
	isLogPackage = inTrees("log go.uber.org/zap github.com/sirupsen/logrus github.com/rs/zerolog")
	// isPurePackage names the packages whose functions touch nothing but their arguments, and start nothing.
	isPurePackage = inTrees(`bytes cmp container encoding errors hash maps math net/netip net/url path regexp slices sort strconv
		strings unicode github.com/google/uuid github.com/pkg/errors github.com/shopspring/decimal golang.org/x/time/rate`)
	isTimer = oneOf("Sleep After AfterFunc Tick NewTicker NewTimer Reset Stop")
)

// isPure reports whether a library function only computes.
func isPure(fn *types.Func) bool {
	switch path := packageOf(fn); path {
	case "fmt":
		return strings.HasPrefix(fn.Name(), "Sprint") || fn.Name() == "Errorf"
	case "time":
		return !isTimer(fn.Name())
	case "sync":
		return fn.Name() == "NewCond"
	default:
		return isPurePackage(path) || (fn != nil && path == "") // the method of error
	}
}

// isLogging reports whether a library function prints its arguments, and returns.
func isLogging(fn *types.Func) bool {
	prints := packageOf(fn) == "fmt" && strings.HasPrefix(fn.Name(), "Print")
	return prints || (isLogPackage(packageOf(fn)) && !endsProcess(fn))
}

func endsProcess(fn *types.Func) bool {
	if isLogPackage(packageOf(fn)) {
		return strings.HasPrefix(fn.Name(), "Fatal") || strings.HasPrefix(fn.Name(), "Panic")
	}
	return packageOf(fn) == "os" && fn.Name() == "Exit"
}

// callee returns the function or method that n calls by name, or nil.
func (p *program) callee(n ast.Node) *types.Func {
	if call, ok := n.(*ast.CallExpr); ok {
		if fn, ok := typeutil.Callee(p.info, call).(*types.Func); ok {
			return fn.Origin()
		}
	}
	return nil
}

// builtin returns the name of the built-in function that n calls, or "".
func (p *program) builtin(n ast.Node) string {
	if call, ok := n.(*ast.CallExpr); ok {
		if builtin, ok := p.object(call.Fun).(*types.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}

// methodOf returns the name of the method that n calls, if the given package declares it, and otherwise "".
func (p *program) methodOf(pkgPath string, n ast.Node) string {
	if fn := p.callee(n); packageOf(fn) == pkgPath && fn.Signature().Recv() != nil {
		return methodName(n)
	}
	return ""
}

// isDatabaseCall reports whether n calls a method of a database library.
func (p *program) isDatabaseCall(n ast.Node) bool {
	path := packageOf(p.callee(n))
	return isDatabasePackage(path) && p.methodOf(path, n) != ""
}

// databaseChain splits db.Where(x).Save(y) into db and its calls, from the last to the first.
func (p *program) databaseChain(e ast.Expr) (handle ast.Expr, calls []*ast.CallExpr) {
	for handle = ast.Unparen(e); p.isDatabaseCall(handle); handle = ast.Unparen(selector(calls[len(calls)-1]).X) {
		calls = append(calls, handle.(*ast.CallExpr))
	}
	return handle, calls
}

func (p *program) isNil(e ast.Expr) bool { return p.info.Types[e].IsNil() }

// constantText returns the value of a constant string, and otherwise "".
func (p *program) constantText(e ast.Expr) string {
	if value := p.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// isZero reports whether e is nil, false, 0 or "".
func (p *program) isZero(e ast.Expr) bool {
	value := p.info.Types[e].Value
	return p.isNil(e) || (value != nil && isZeroValue(value.String()))
}

var isZeroValue = oneOf(`nil false 0 ""`)

// isAllocation reports whether e is a literal, its address, or a call of make or new.
func (p *program) isAllocation(e ast.Expr) bool {
	return is[*ast.CompositeLit](addressed(e)) || p.builtin(e) == "make" || p.builtin(e) == "new"
}

func isLocal(v *types.Var) bool { return v != nil && !v.IsField() && v.Parent() != v.Pkg().Scope() }

// componentsOf lists t and the types that it is made of. It looks into the named types of the packages that isOpen accepts.
func componentsOf(t types.Type, isOpen func(*types.Package) bool) []types.Type {
	var all []types.Type
	seen := map[types.Type]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		if t = types.Unalias(t); seen[t] {
			return
		}
		all, seen[t] = append(all, t), true
		var parts []*types.Var
		switch t := t.(type) {
		case *types.Named:
			for argument := range t.TypeArgs().Types() {
				visit(argument)
			}
			if isOpen(t.Obj().Pkg()) {
				visit(t.Underlying())
			}
		case *types.Struct:
			parts = slices.Collect(t.Fields())
		case *types.Signature:
			parts = slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables())
		case interface{ Elem() types.Type }:
			visit(t.Elem())
		}
		for _, part := range parts {
			visit(part.Type())
		}
	}
	visit(t)
	return all
}

// holdsType reports whether a value of type t may hold or reach one of type part.
func (p *program) holdsType(t, part types.Type) bool {
	return slices.ContainsFunc(componentsOf(t, p.has), func(component types.Type) bool { return types.Identical(component, part) })
}
