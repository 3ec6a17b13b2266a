package loopreturn

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
)

// skipsWork reports whether the later elements lose more than a check.
func (e *exit) skipsWork(r reason) bool {
	switch call := r.about.call; {
	case e.nested, e.skipped.has(acts | stores), e.merges(r):
		return true
	case e.skipped.has(gathers): // A part of a list is returned for the whole.
		return e.passesOver() && e.sequel == 0 && len(e.stmt.Results) > 0 && e.isTotal(e.stmt.Results[0])
	case call != nil && e.canFail(call): // The work came first, and the guard looks at how it went.
		return r.isFailure() || (r.kind == empty && e.sequel == 0 && e.work(call).has(apart))
	}
	return false
}

func (l *loop) isTotal(result ast.Expr) bool {
	return !isError(l.info.TypeOf(result)) && len(l.writesOf(l.place(result), l.stmt.End())) > 0
}

// merges reports whether the loop goes on to add up the list that is empty or missing, so that going on would have done no harm.
func (e *exit) merges(r reason) bool {
	isLacking := func(list ast.Expr) bool {
		if r.kind == sentinel {
			return r.about.call != nil && e.originOf(list).call == r.about.call
		}
		return r.kind == empty && r.subject != nil && e.root(list) == r.subject
	}
	isSpread := func(call *ast.CallExpr) bool {
		return call.Ellipsis.IsValid() && isLacking(call.Args[len(call.Args)-1])
	}
	isWalked := func(inner *ast.RangeStmt) bool { return isLacking(inner.X) }
	return e.skipped.has(gathers|stores) && (has(e.body, isSpread) || has(e.body, isWalked))
}

// work is the set of things that some code does. Computing, logging and locking are none of them.
type work uint8

const (
	gathers  work = 1 << iota // changes a variable of the function's own
	stores                    // changes memory that outlives the function
	acts                      // calls something for its effect, or sends
	apart                     // and not on one ordered stream: it takes a context, uses a store, or goes to the element
	commands                  // and gives nothing back but an error
	spawns                    // starts a goroutine
)

func (w work) has(some work) bool { return w&some != 0 }

func (l *loop) work(n ast.Node) work { return l.workIn(n, l.function.body, l.isHandle) }

// workIn adds up the work of a node that is part of body. isElement tells what belongs to the loop's element.
func (p *pkg) workIn(node, body ast.Node, isElement func(ast.Expr) bool) (total work) {
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.GoStmt:
			total |= acts | apart | commands | spawns
		case *ast.SendStmt:
			total |= acts | pick(isElement(n.Chan), apart|commands, 0)
		case *ast.CallExpr:
			isStatement := len(stack) > 0 && is[*ast.ExprStmt](stack[len(stack)-1])
			w := p.workOfCall(n, isStatement, body)
			if isStatement && p.worksInPlace(n) {
				w = pick(isLocal(p.root(n.Args[0]), body) && !isElement(n.Args[0]), gathers, stores)
			}
			w |= pick(w.has(acts) && p.canFail(n) && isElement(p.receiver(n)), apart, 0)
			results, _ := p.info.TypeOf(n).(*types.Tuple)
			total |= w | pick(w.has(apart) && results.Len() < 2, commands, 0)
			return !p.logs(n)
		}
		for _, w := range p.writesBy(n) {
			if id, isName := w.target.(*ast.Ident); p.info.Defs[id] == nil {
				total |= pick(isLocal(p.root(w.target), body) && (isName || !isElement(w.target)), gathers, stores)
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
		return acts | apart | spawns
	case p.logs(call), p.packageOf(call) == "sync", p.packageOf(call) == "context":
		return 0
	case p.usesStore(call), p.takesContext(call) && (isStatement || p.canFail(call)):
		return acts | apart
	case p.computes(call):
		return pick(isStatement && p.receiver(call) != nil, gathers, 0)
	case !p.canFail(call) && isStatement && isLocal(p.root(call), body) && is[*types.Struct](p.underlying(p.receiver(call))):
		return gathers // as a strings.Builder does
	}
	return pick(isStatement || p.canFail(call), acts|p.effectsOf(call)&apart, 0)
}

// worksInPlace reports whether a call whose result is dropped can only be there to change its first argument, as slices.Sort is.
func (p *pkg) worksInPlace(call *ast.CallExpr) bool {
	isFunction := p.receiver(call) == nil && p.bodyOf(call) == nil && p.builtin(call) == ""
	return isFunction && len(call.Args) > 0 && p.computes(call) && !p.logs(call)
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

var haveEffects = []catalog.Action{
	catalog.Outside, catalog.Printf, catalog.Respond, catalog.Delegate, catalog.Listen, catalog.Later, catalog.Lock,
}

// computes reports whether a call is known to give a value and do nothing else.
func (p *pkg) computes(call *ast.CallExpr) bool {
	if p.bodyOf(call) != nil {
		return p.effectsOf(call) == 0 && !p.canFail(call)
	}
	known := p.described(call)
	isPure := known.Library != nil && !p.usesStore(call) && known.Verb == catalog.NoVerb && !slices.Contains(haveEffects, known.Action)
	return isPure || p.builtin(call) != "" || p.info.Types[call.Fun].IsType()
}

// logs reports whether the catalog takes the callee's package or type for a logger, or the call prints to standard error.
func (p *pkg) logs(call *ast.CallExpr) bool {
	if p.described(call).Action == catalog.Printf {
		stream := p.place(call.Args[0])
		return stream != nil && stream.Pkg().Path() == "os"
	}
	isLibrarys := p.described(call).Action == catalog.Log && p.packageOf(call) != p.types.Path()
	return isLibrarys || (p.receiver(call) != nil && catalog.Observes(typeName(p.info.TypeOf(p.receiver(call)))))
}
