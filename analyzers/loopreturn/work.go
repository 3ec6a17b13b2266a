package loopreturn

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/state"
)

// work is the set of things that some code does. Computing, logging and locking are none of them.
type work uint8

const (
	gathers   work = 1 << iota // changes a variable of the function's own
	stores                     // changes memory that outlives the function
	acts                       // calls something for its effect, or sends
	canFail                    // and that call returns an error
	leaves                     // takes a context, uses a store or starts a goroutine: its effect is not on an ordered stream
	onElement                  // a call that can fail, or a send, whose receiver belongs to the element
	commands                   // a call or a send of those two sorts that gives nothing back but an error
	spawns                     // starts a goroutine
)

func (w work) has(some work) bool { return w&some != 0 }

// workIn adds up the work of a node that is part of body. isElement tells what belongs to the loop's element.
func (p *pkg) workIn(node, body ast.Node, isElement func(ast.Expr) bool) work {
	var total work
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.GoStmt:
			total |= acts | leaves | commands | spawns
		case *ast.SendStmt:
			if total |= acts; isElement(n.Chan) {
				total |= onElement | commands
			}
		case *ast.CallExpr:
			w := p.workOfCall(n, len(stack) > 0 && is[*ast.ExprStmt](stack[len(stack)-1]), body)
			if w.has(canFail) && isElement(p.receiver(n)) {
				w |= onElement
			}
			if results, _ := p.info.TypeOf(n).(*types.Tuple); w.has(leaves|onElement) && results.Len() < 2 {
				w |= commands
			}
			total |= w
			return !p.logs(n)
		case *ast.AssignStmt, *ast.IncDecStmt:
			for _, w := range p.writesIn(n) {
				if id, ok := w.target.(*ast.Ident); ok && p.info.Defs[id] != nil {
					continue
				}
				if isLocal(p.root(w.target), body) && (is[*ast.Ident](w.target) || !isElement(w.target)) {
					total |= gathers
				} else {
					total |= stores
				}
			}
		}
		return true
	})
	return total
}

func isLocal(v *types.Var, body ast.Node) bool {
	return v != nil && (contains(body, v.Pos()) || v.Kind() == types.ResultVar)
}

// workOfCall takes a call that only gives a value for a computation, unless it can fail or leaves the process.
func (p *pkg) workOfCall(call *ast.CallExpr, isStatement bool, body ast.Node) work {
	known := p.described(call)
	effects, _ := p.effectsOf(call)
	switch {
	case p.builtin(call) != "" && isStatement:
		return stores
	case known.Action == catalog.Go:
		return acts | leaves | commands | spawns
	case p.logs(call), p.packageOf(call) == "sync", p.packageOf(call) == "context":
		return 0
	case usesStore(known), p.takesContext(call) && (isStatement || p.canFail(call)):
		return acts | canFail | leaves
	case p.computes(call) && (!isStatement || p.receiver(call) == nil):
		return 0
	case p.canFail(call) && !p.computes(call):
		return acts | canFail | effects&leaves
	case p.computes(call), isStatement && isLocal(p.root(call), body) && is[*types.Struct](p.underlying(p.receiver(call))):
		return gathers // as a strings.Builder does
	case isStatement:
		return acts | effects&leaves
	}
	return 0
}

func (p *pkg) underlying(e ast.Expr) types.Type { return p.info.TypeOf(e).Underlying() }

// effectsOf gives the work of a function of this package, as its caller sees it. It is false for any other callee.
func (p *pkg) effectsOf(call *ast.CallExpr) (work, bool) {
	body := p.bodyOf(call)
	if _, known := p.effects[body]; body != nil && !known {
		p.effects[body] = acts // settles recursion
		p.effects[body] = p.workIn(body, body, func(ast.Expr) bool { return false }) &^ gathers
	}
	return p.effects[body], body != nil
}

// bodyOf returns the body of a callee of this package, or nil. It looks past one that only returns what another does.
func (p *pkg) bodyOf(call *ast.CallExpr) *ast.BlockStmt {
	body := p.bodies[typeutil.Callee(p.info, call)]
	if body == nil || len(body.List) != 1 {
		return body
	}
	if stmt, ok := body.List[0].(*ast.ReturnStmt); ok && len(stmt.Results) == 1 {
		if inner, ok := stmt.Results[0].(*ast.CallExpr); ok {
			return cmp.Or(p.bodies[typeutil.Callee(p.info, inner)], body)
		}
	}
	return body
}

// computes reports whether a call is known to give a value and do nothing else.
func (p *pkg) computes(call *ast.CallExpr) bool {
	if w, visible := p.effectsOf(call); visible {
		return w == 0 && !p.canFail(call)
	}
	if p.builtin(call) != "" || p.info.Types[call.Fun].IsType() {
		return true
	}
	known := p.described(call)
	return known.Library != nil && !usesStore(known) && known.Verb == catalog.NoVerb && !slices.Contains(doIO, known.Action)
}

var doIO = []catalog.Action{catalog.Outside, catalog.Printf, catalog.Respond, catalog.Delegate, catalog.Listen}

// logs reports whether the catalog takes the callee's package or type for a logger, or the call prints to standard error.
func (p *pkg) logs(call *ast.CallExpr) bool {
	if p.described(call).Action == catalog.Printf {
		stream := p.place(call.Args[0])
		return stream != nil && stream.Pkg() != nil && stream.Pkg().Path() == "os"
	}
	if p.described(call).Action == catalog.Log && p.packageOf(call) != p.types.Path() {
		return true
	}
	return p.receiver(call) != nil && catalog.Observes(typeName(p.info.TypeOf(p.receiver(call))))
}

func (p *pkg) mayReturn(call *ast.CallExpr) bool {
	return p.builtin(call) != "panic" && p.described(call).Action != catalog.Exit
}

func usesStore(f catalog.Func) bool {
	return f.Library != nil && f.Library.Store != state.Memory && !f.Library.InProcess
}

func (p *pkg) described(call *ast.CallExpr) catalog.Func {
	callee, ok := typeutil.Callee(p.info, call).(*types.Func)
	if !ok || callee.Pkg() == nil {
		return catalog.Func{}
	}
	receiver := ""
	if recv := callee.Signature().Recv(); recv != nil {
		receiver = typeName(recv.Type())
	}
	if _, ok := p.known[callee]; !ok {
		p.known[callee] = catalog.Lookup(callee.Pkg().Path(), receiver, callee.Name())
	}
	return p.known[callee]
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

// receiver returns x for x.f(), whether f is a method or a field, and otherwise nil.
func (p *pkg) receiver(call *ast.CallExpr) ast.Expr {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && p.info.Selections[selector] != nil {
		return selector.X
	}
	return nil
}

func (p *pkg) canFail(call *ast.CallExpr) bool {
	t := p.info.TypeOf(call)
	if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
		t = tuple.At(tuple.Len() - 1).Type()
	}
	return isError(t)
}

func (p *pkg) firstResult(call *ast.CallExpr) types.Type {
	if tuple, ok := p.info.TypeOf(call).(*types.Tuple); ok && tuple.Len() > 0 {
		return tuple.At(0).Type()
	}
	return p.info.TypeOf(call)
}

func (p *pkg) takesContext(call *ast.CallExpr) bool {
	return len(call.Args) > 0 && p.isContext(call.Args[0])
}

func (p *pkg) isContext(e ast.Expr) bool {
	deadline, _, _ := types.LookupFieldOrMethod(p.info.TypeOf(e), true, nil, "Deadline")
	return is[*types.Func](deadline)
}

// makesError reports whether e is an error of its own, such as errors.New(text) or a sentinel, and so not nil.
func (p *pkg) makesError(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		wraps := slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return isError(p.info.TypeOf(arg)) && !p.makesError(arg) })
		return p.described(e).Action == catalog.NewError && !wraps
	case *ast.UnaryExpr:
		return e.Op == token.AND
	}
	v := p.place(e)
	return is[*ast.CompositeLit](e) || (v != nil && v.Kind() == types.PackageVar)
}
