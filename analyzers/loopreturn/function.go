package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/cfg"

	"github.com/racevet/racevet/internal/catalog"
)

// pkg is the package under analysis, with what has been learned of its functions.
type pkg struct {
	info    *types.Info
	types   *types.Package
	bodies  map[types.Object]*ast.BlockStmt
	effects map[*ast.BlockStmt]work
	known   map[types.Object]catalog.Func
}

func newPackage(pass *analysis.Pass) *pkg {
	p := &pkg{
		info: pass.TypesInfo, types: pass.Pkg,
		bodies: map[types.Object]*ast.BlockStmt{}, effects: map[*ast.BlockStmt]work{}, known: map[types.Object]catalog.Func{},
	}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				p.bodies[p.info.Defs[fn.Name]] = fn.Body
			}
		}
	}
	return p
}

// function is a declared function or a literal that returns from within a loop.
type function struct {
	*pkg
	results *types.Tuple
	body    *ast.BlockStmt
	blocks  []*cfg.Block
	preds   map[*cfg.Block][]*cfg.Block
	// writes lists the assignments to each variable and field, in source order.
	writes map[*types.Var][]write
	// owner gives the switch of each case clause.
	owner map[ast.Node]ast.Stmt
}

// A write is an assignment, or the passing of an address to a call that fills it, as Scan does.
type write struct {
	target ast.Expr
	value  ast.Expr // nil for the zero value; the target itself for x++
	// scope is the innermost block around it, and end is where it takes effect.
	scope ast.Node
	end   token.Pos
	// commaOK is set for the last of several results. adds is set if the old value lives on, as in x += y.
	commaOK, adds bool
}

// exitsOf returns the returns that end a loop over a collection, if n is a function.
func (p *pkg) exitsOf(n ast.Node) []*exit {
	f := &function{pkg: p}
	switch n := n.(type) {
	case *ast.FuncDecl:
		f.body, f.results = n.Body, p.info.Defs[n.Name].(*types.Func).Signature().Results()
	case *ast.FuncLit:
		f.body, f.results = n.Body, p.info.TypeOf(n).(*types.Signature).Results()
	}
	if f.body == nil {
		return nil
	}
	around := loopsAroundReturns(f.body)
	if len(around) == 0 {
		return nil
	}
	f.index()
	var exits []*exit
	loops := map[ast.Stmt]*loop{}
	for _, block := range f.blocks {
		if e := f.newExit(block, around[block.Return()], loops); e != nil {
			exits = append(exits, e)
		}
	}
	return exits
}

// loopsAroundReturns gives the loops around each return that has any, outermost first.
func loopsAroundReturns(body *ast.BlockStmt) map[*ast.ReturnStmt][]ast.Stmt {
	around := map[*ast.ReturnStmt][]ast.Stmt{}
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		if stmt, ok := n.(*ast.ReturnStmt); ok {
			for _, outer := range stack {
				if is[*ast.ForStmt](outer) || is[*ast.RangeStmt](outer) {
					around[stmt] = append(around[stmt], outer.(ast.Stmt))
				}
			}
		}
		return !is[*ast.FuncLit](n)
	})
	return around
}

func (f *function) index() {
	f.preds, f.writes, f.owner = map[*cfg.Block][]*cfg.Block{}, map[*types.Var][]write{}, map[ast.Node]ast.Stmt{}
	for _, block := range cfg.New(f.body, f.mayReturn).Blocks {
		if block.Live {
			f.blocks = append(f.blocks, block)
			for _, next := range block.Succs {
				f.preds[next] = append(f.preds[next], block)
			}
		}
	}
	ast.PreorderStack(f.body, nil, func(n ast.Node, stack []ast.Node) bool {
		if is[*ast.CaseClause](n) {
			f.owner[n] = stack[len(stack)-2].(ast.Stmt)
		}
		for _, w := range f.writesIn(n) {
			w.end = n.End()
			for _, outer := range stack {
				if is[*ast.BlockStmt](outer) || is[*ast.CaseClause](outer) || is[*ast.CommClause](outer) {
					w.scope = outer
				}
			}
			f.writes[f.place(w.target)] = append(f.writes[f.place(w.target)], w)
		}
		return true
	})
}

// writesIn lists the writes that a node makes itself.
func (p *pkg) writesIn(n ast.Node) []write {
	var writes []write
	assign := func(targets, values []ast.Expr, adds bool) {
		for i, target := range targets {
			w := write{target: target, adds: adds, commaOK: len(values) < len(targets) && i == len(targets)-1}
			if len(values) > 0 {
				w.value = values[min(i, len(values)-1)]
			}
			if call, ok := w.value.(*ast.CallExpr); ok && p.builtin(call) == "append" {
				w.adds = p.place(call.Args[0]) == p.place(target)
			}
			if v := p.place(target); v != nil && v.Name() != "_" {
				writes = append(writes, w)
			}
		}
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		assign(n.Lhs, n.Rhs, n.Tok != token.ASSIGN && n.Tok != token.DEFINE)
	case *ast.IncDecStmt:
		assign([]ast.Expr{n.X}, []ast.Expr{n.X}, true)
	case *ast.ValueSpec:
		var names []ast.Expr
		for _, name := range n.Names {
			names = append(names, name)
		}
		assign(names, n.Values, false)
	case *ast.CallExpr:
		for _, arg := range n.Args {
			if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND && (p.canFail(n) || usesStore(p.described(n))) {
				assign([]ast.Expr{address.X}, []ast.Expr{n}, false)
			}
		}
	}
	return writes
}

// place returns the variable or field that holds what e names: f for x.f[i].
func (p *pkg) place(e ast.Expr) *types.Var {
	switch e := e.(type) {
	case *ast.Ident:
		v, _ := p.info.ObjectOf(e).(*types.Var)
		return v
	case *ast.SelectorExpr:
		return p.place(e.Sel)
	case *ast.UnaryExpr:
		return p.place(e.X)
	case nil:
		return nil
	}
	return p.place(operand(e))
}

// root returns the variable from which e starts: x for x.f[i].g().
func (p *pkg) root(e ast.Expr) *types.Var {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		if p.info.Selections[e] != nil {
			return p.root(e.X)
		}
	case *ast.CallExpr:
		return p.root(p.receiver(e))
	}
	if inner := operand(e); inner != nil {
		return p.root(inner)
	}
	return p.place(e)
}

// operand returns the expression of which e takes a part or another view, or nil.
func operand(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	case *ast.IndexExpr:
		return e.X
	case *ast.SliceExpr:
		return e.X
	case *ast.TypeAssertExpr:
		return e.X
	}
	return nil
}

func is[T any](value any) bool { _, ok := value.(T); return ok }

func contains(outer ast.Node, pos token.Pos) bool { return outer.Pos() <= pos && pos < outer.End() }

var errorType = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

func isError(t types.Type) bool {
	return t != nil && !is[*types.Tuple](t) && types.Implements(t, errorType)
}
