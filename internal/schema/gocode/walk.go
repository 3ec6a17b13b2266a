package gocode

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

func (r *reader) walk(root ast.Node) {
	if root == nil {
		return
	}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if d := r.decls[r.Info.Uses[n]]; d != nil {
				r.enter(d, nil)
			}
		case *ast.BasicLit:
			r.readText(n, n)
		case *ast.BinaryExpr:
			return n.Op != token.ADD || !r.readSum(n)
		case *ast.CallExpr:
			return !r.readCall(n)
		case *ast.CompositeLit:
			return !r.readLiteral(n)
		case *ast.KeyValueExpr:
			if key, ok := n.Key.(*ast.Ident); ok && undoesMigration(key.Name) {
				r.skip(n.Value)
				return false
			}
		case *ast.AssignStmt:
			r.readNameHandler(n)
		case *ast.RangeStmt:
			r.readLoop(n)
			return false
		case *ast.IfStmt:
			return !r.readEngineTest(n)
		case *ast.SwitchStmt:
			return !r.readEngineSwitch(n)
		}
		return true
	})
}

// readText emits a string if its telling part is DDL, and reports whether it did.
func (r *reader) readText(whole, telling ast.Expr) bool {
	if !schema.IsDDL(r.constant(telling)) {
		return false
	}
	// A verb that is left is filled in somewhere else.
	r.emit(format(r.text(whole), nil), nil)
	return true
}

// readSum reads "CREATE TABLE " + name + …, as one text.
func (r *reader) readSum(sum *ast.BinaryExpr) bool {
	first := sum.X
	for inner, ok := first.(*ast.BinaryExpr); ok && r.constant(inner) == ""; inner, ok = first.(*ast.BinaryExpr) {
		first = inner.X
	}
	if r.constant(sum) != "" {
		first = sum
	}
	return r.readText(sum, first)
}

func (r *reader) readCall(call *ast.CallExpr) bool {
	if d := r.callee(call); d != nil {
		for _, arg := range call.Args {
			r.walk(arg)
		}
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			r.walk(method.X)
		}
		r.enter(d, call)
		return true
	}
	switch name := calledName(call); {
	case name == "Sprintf" && len(call.Args) > 0:
		return r.readText(call, call.Args[0])
	case r.registersMigration(name) && len(call.Args) >= 2:
		r.skip(call.Args[len(call.Args)-1])
		r.inMigration("", func() { r.walk(call.Args[len(call.Args)-2]) })
		return true
	}
	return r.readLibraryCall(call)
}

// registersMigration knows the calls of goose and bun whose last two arguments are the up and the down half.
func (r *reader) registersMigration(name string) bool {
	if strings.HasPrefix(name, "AddMigration") || strings.HasPrefix(name, "AddNamedMigration") || name == "NewGoMigration" {
		return imports(r.Files, "/goose")
	}
	return strings.HasPrefix(strings.TrimPrefix(name, "Must"), "Register") && imports(r.Files, "uptrace/bun", "go-pg/migrations") &&
		(strings.HasSuffix(name, "Register") || strings.HasSuffix(name, "RegisterTx"))
}

// callee returns the package's own function that is called, or nil.
func (r *reader) callee(call *ast.CallExpr) *decl {
	if fn, ok := r.Info.Uses[calledIdent(call)].(*types.Func); ok {
		return r.decls[fn.Origin()]
	}
	return nil
}

func calledIdent(call *ast.CallExpr) *ast.Ident {
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		return fun
	case *ast.SelectorExpr:
		return fun.Sel
	}
	return &ast.Ident{}
}

func calledName(call *ast.CallExpr) string { return calledIdent(call).Name }

// field returns the value that a struct literal gives to a field, or nil.
func field(literal *ast.CompositeLit, name string) ast.Expr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok && key.Name == name {
				return pair.Value
			}
		}
	}
	return nil
}

// readLiteral reads a migration of gormigrate, xormigrate or sql-migrate, a list, or a naming strategy.
func (r *reader) readLiteral(literal *ast.CompositeLit) bool {
	r.readNamingStrategy(literal)
	walkElements := func() {
		for _, element := range literal.Elts {
			r.walk(element)
		}
	}
	if _, isList := literal.Type.(*ast.ArrayType); isList {
		outer := r.at.listed
		r.at.listed = true
		walkElements()
		r.at.listed = outer
		return true
	}
	id := cmp.Or(field(literal, "ID"), field(literal, "Id"))
	if id == nil || cmp.Or(field(literal, "Migrate"), field(literal, "Up")) == nil {
		return false
	}
	version := ""
	if !r.at.listed { // Migrations that each register themselves are sorted by ID.
		version = r.constant(id)
	}
	r.inMigration(version, walkElements)
	return true
}

// readLoop reads the body once for each member of a list that is written out, if the first gives a step.
func (r *reader) readLoop(loop *ast.RangeStmt) {
	r.walk(loop.X)
	variable, _ := loop.Value.(*ast.Ident)
	object := r.Info.Defs[variable]
	members := r.eval(loop.X).items
	if object == nil || len(members) == 0 || r.at.repeats >= maxRepeats {
		r.walk(loop.Body)
		return
	}
	r.at.repeats++
	before := len(r.out)
	for _, member := range members {
		r.bound[object] = member
		if r.walk(loop.Body); len(r.out) == before || len(r.out) > maxSteps {
			break
		}
	}
	delete(r.bound, object)
	r.at.repeats--
}

// engine returns the engine that an expression names, as "mysql" and schemas.POSTGRES do; 0 for any other.
func (r *reader) engine(e ast.Expr) schema.Engine {
	if selector, ok := e.(*ast.SelectorExpr); ok && r.constant(e) == "" {
		return schema.EngineNamed(selector.Sel.Name)
	}
	return schema.EngineNamed(r.constant(e))
}

// onEngines reads a branch that only these engines take.
func (r *reader) onEngines(engines schema.Engine, branch ...ast.Stmt) {
	outer := r.at.engines
	if r.at.engines = engines & cmp.Or(outer, schema.AllEngines); r.at.engines != 0 {
		for _, statement := range branch {
			r.walk(statement)
		}
	}
	r.at.engines = outer
}

func (r *reader) readEngineTest(n *ast.IfStmt) bool {
	test, ok := n.Cond.(*ast.BinaryExpr)
	if !ok || (test.Op != token.EQL && test.Op != token.NEQ) {
		return false
	}
	engines := cmp.Or(r.engine(test.Y), r.engine(test.X))
	if engines == 0 {
		return false
	}
	if test.Op == token.NEQ {
		engines = schema.AllEngines &^ engines
	}
	r.walk(n.Init)
	r.onEngines(engines, n.Body)
	r.onEngines(schema.AllEngines&^engines, n.Else)
	return true
}

func (r *reader) readEngineSwitch(n *ast.SwitchStmt) bool {
	var named schema.Engine
	engines := make([]schema.Engine, len(n.Body.List))
	for i, clause := range n.Body.List {
		for _, e := range clause.(*ast.CaseClause).List {
			engines[i] |= r.engine(e)
		}
		named |= engines[i]
	}
	if named == 0 {
		return false
	}
	r.walk(n.Init)
	for i, statement := range n.Body.List {
		clause := statement.(*ast.CaseClause)
		r.onEngines(cmp.Or(engines[i], schema.AllEngines&^named), clause.Body...)
	}
	return true
}
