package loopreturn

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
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

func (l *loop) work(n ast.Node) work { return l.workIn(n, l.function.body, l.isHandle) }

// workIn adds up the work of a node that is part of body. isElement tells what belongs to the loop's element.
func (p *pkg) workIn(node, body ast.Node, isElement func(ast.Expr) bool) (total work) {
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.GoStmt:
			total |= acts | leaves | commands | spawns
		case *ast.SendStmt:
			total |= acts | pick(isElement(n.Chan), onElement|commands, 0)
		case *ast.CallExpr:
			w := p.workOfCall(n, len(stack) > 0 && is[*ast.ExprStmt](stack[len(stack)-1]), body)
			w |= pick(w.has(canFail) && isElement(p.receiver(n)), onElement, 0)
			results, _ := p.info.TypeOf(n).(*types.Tuple)
			total |= w | pick(w.has(leaves|onElement) && results.Len() < 2, commands, 0)
			return !p.logs(n)
		case *ast.AssignStmt, *ast.IncDecStmt:
			for _, w := range p.writesBy(n) {
				if id, isName := w.target.(*ast.Ident); p.info.Defs[id] == nil {
					total |= pick(isLocal(p.root(w.target), body) && (isName || !isElement(w.target)), gathers, stores)
				}
			}
		}
		return true
	})
	return total
}

// workOfCall takes a call that only gives a value for a computation, unless it can fail or leaves the process.
func (p *pkg) workOfCall(call *ast.CallExpr, isStatement bool, body ast.Node) work {
	switch {
	case p.builtin(call) != "" && isStatement:
		return stores
	case p.described(call).Action == catalog.Go:
		return acts | leaves | commands | spawns
	case p.logs(call), p.packageOf(call) == "sync", p.packageOf(call) == "context":
		return 0
	case p.usesStore(call), p.takesContext(call) && (isStatement || p.canFail(call)):
		return acts | canFail | leaves
	case p.computes(call):
		return pick(isStatement && p.receiver(call) != nil, gathers, 0)
	case p.canFail(call):
		return acts | canFail | p.effectsOf(call)&leaves
	case isStatement && isLocal(p.root(call), body) && is[*types.Struct](p.underlying(p.receiver(call))):
		return gathers // as a strings.Builder does
	}
	return pick(isStatement, acts|p.effectsOf(call)&leaves, 0)
}

// effectsOf gives the work of a function of this package, as its caller sees it.
func (p *pkg) effectsOf(call *ast.CallExpr) work {
	body := p.bodyOf(call)
	if _, known := p.effects[body]; body != nil && !known {
		p.effects[body] = acts // settles recursion
		p.effects[body] = p.workIn(body, body, func(ast.Expr) bool { return false }) &^ gathers
	}
	return p.effects[body]
}

var doIO = []catalog.Action{catalog.Outside, catalog.Printf, catalog.Respond, catalog.Delegate, catalog.Listen}

// computes reports whether a call is known to give a value and do nothing else.
func (p *pkg) computes(call *ast.CallExpr) bool {
	if p.bodyOf(call) != nil {
		return p.effectsOf(call) == 0 && !p.canFail(call)
	}
	known := p.described(call)
	isPure := known.Library != nil && !p.usesStore(call) && known.Verb == catalog.NoVerb && !slices.Contains(doIO, known.Action)
	return isPure || p.builtin(call) != "" || p.info.Types[call.Fun].IsType()
}

// logs reports whether the catalog takes the callee's package or type for a logger, or the call prints to standard error.
func (p *pkg) logs(call *ast.CallExpr) bool {
	if p.described(call).Action == catalog.Printf {
		stream := p.place(call.Args[0])
		return stream != nil && stream.Pkg() != nil && stream.Pkg().Path() == "os"
	}
	isLibrarys := p.described(call).Action == catalog.Log && p.packageOf(call) != p.types.Path()
	return isLibrarys || (p.receiver(call) != nil && catalog.Observes(typeName(p.info.TypeOf(p.receiver(call)))))
}

// responds reports whether the catalog knows one of a type's methods to answer a request.
func responds(t types.Type) bool {
	for selection := range types.NewMethodSet(t).Methods() {
		if method := selection.Obj(); method.Pkg() != nil {
			if action := catalog.Lookup(method.Pkg().Path(), typeName(t), method.Name()).Action; action == catalog.Respond {
				return true
			}
		}
	}
	return false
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
