package prove

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
)

// route matches the entry of a handler whose path is known.
var route = regexp.MustCompile(`^(?:([A-Z]+) )?(/\S*)`)

// actor writes a request for a route, so that its middleware runs too. Otherwise it calls the outermost function
// that it can, so that the locks and transactions of the callers are in the proof.
func (w *writer) actor(a finding.Actor) {
	w.code("")
	w.comment("%s: %s", a.Name, cmp.Or(finding.Route(a.Entry, a.Stack), w.Func))
	if match := route.FindStringSubmatch(a.Entry); match != nil {
		handler := w.share(w.file.use("net/http", "http")+".Handler", "router", "build the router with its middleware")
		w.request(handler, cmp.Or(match[1], "POST"), match[2])
		return
	}
	for _, frame := range a.Stack {
		if fn := callable(w.home, frame.Pos); fn != nil {
			w.call(fn)
			return
		}
	}
	w.code("%s.Go(func(%s.Context) error {", w.s, w.file.use("context", "context"))
	w.code("return %s.New(%q)\n})", w.file.use("errors", "errors"), "TODO: do one round of "+cmp.Or(a.Entry, w.Func))
}

// homeOf gives the package in which the test stands: that of the first function which the actor could be given.
func (r Race) homeOf(a finding.Actor) *analysis.Pass {
	for _, frame := range a.Stack {
		pass := r.passOf(frame.Pos)
		isHandler := strings.HasSuffix(a.Entry, "("+frame.Func+")")
		if pass != nil && (isHandler || (!route.MatchString(a.Entry) && callable(pass, frame.Pos) != nil)) {
			return pass
		}
	}
	if len(a.Stack) > 0 && r.passOf(a.Stack[0].Pos) != nil {
		return r.passOf(a.Stack[0].Pos)
	}
	return r.passOf(r.Pos)
}

func (r Race) passOf(pos finding.Pos) *analysis.Pass {
	if i := slices.IndexFunc(r.Packages, func(pass *analysis.Pass) bool { return pass.Pkg.Path() == pos.Package }); i >= 0 {
		return r.Packages[i]
	}
	return nil
}

// callable gives the function of a package that holds a position, if a call of it comes there and returns.
// It does not if the position is in a literal, which the function may only register, or in a worker's loop.
func callable(pass *analysis.Pass, pos finding.Pos) (fn *types.Func) {
	holds := func(node ast.Node) bool {
		from, to := finding.At(pass.Pkg.Path(), pass.Fset, node.Pos()), finding.At(pass.Pkg.Path(), pass.Fset, node.End())
		return from.Compare(pos) <= 0 && pos.Compare(to) < 0
	}
	for _, file := range pass.Files {
		ast.Inspect(file, func(node ast.Node) bool {
			if node == nil || !holds(node) {
				return false
			}
			if decl, ok := node.(*ast.FuncDecl); ok {
				fn, _ = pass.TypesInfo.Defs[decl.Name].(*types.Func)
			} else if _, isLiteral := node.(*ast.FuncLit); isLiteral || isEndless(pass, node) {
				fn = nil
			}
			return true
		})
	}
	if fn == nil || fn.Signature().TypeParams().Len()+fn.Signature().RecvTypeParams().Len() > 0 {
		return nil
	}
	if fn.Signature().Recv() == nil && (fn.Name() == "main" || fn.Name() == "init") {
		return nil
	}
	return fn
}

func isEndless(pass *analysis.Pass, node ast.Node) bool {
	switch loop := node.(type) {
	case *ast.ForStmt:
		return loop.Cond == nil
	case *ast.RangeStmt:
		_, overChannel := pass.TypesInfo.TypeOf(loop.X).Underlying().(*types.Chan)
		return overChannel
	}
	return false
}

// share declares a variable for all actors, unless there is one of that type.
func (w *writer) share(typ, name, todo string) string {
	if w.shared[typ] == "" {
		w.shared[typ] = w.file.declare(name)
		w.code("var %s %s // TODO: %s", w.shared[typ], typ, todo)
	}
	return w.shared[typ]
}

func (w *writer) request(handler, method, path string) {
	request := fmt.Sprintf("%s.NewRequest(%q, %q, nil)", w.file.use("net/http/httptest", "httptest"), method, path)
	w.code("%s.Request(%s, %s) // TODO: its parameters and body", w.s, handler, request)
}

func (w *writer) call(fn *types.Func) {
	signature, callee := fn.Signature(), fn.Name()
	if receiver := signature.Recv(); receiver != nil {
		callee = w.share(w.file.spell(receiver.Type()), "service", "build it on the stores of this test") + "." + callee
	}
	if isHandler(signature) {
		w.request(fmt.Sprintf("%s.HandlerFunc(%s)", w.file.use("net/http", "http"), callee), "POST", "/")
		return
	}
	var typeNames []string
	for param := range signature.Params().Variables() {
		typeNames = append(typeNames, w.file.spell(param.Type()))
	}
	contextType := w.file.use("context", "context") + ".Context"
	locals := w.file.inner()
	ctx, args := locals.declare("ctx"), []string{}
	w.code("%s.Go(func(%s %s) error {", w.s, ctx, contextType)
	for i, typ := range typeNames {
		if typ == contextType {
			args = append(args, ctx)
			continue
		}
		args = append(args, locals.declare(cmp.Or(strings.Trim(signature.Params().At(i).Name(), "_"), "arg")))
		w.code("var %s %s // TODO", args[i], typ)
	}
	call := callee + "(" + strings.Join(args, ", ")
	if signature.Variadic() {
		call += "..."
	}
	switch results, err := signature.Results(), locals.declare("err"); {
	case results.Len() == 0 || !types.Identical(results.At(results.Len()-1).Type(), types.Universe.Lookup("error").Type()):
		w.code("%s)\nreturn nil\n})", call)
	case results.Len() == 1:
		w.code("return %s)\n})", call)
	default:
		w.code("%s%s := %s)\nreturn %[2]s\n})", strings.Repeat("_, ", results.Len()-1), err, call)
	}
}

func isHandler(signature *types.Signature) bool {
	params := signature.Params()
	return params.Len() == 2 && signature.Results().Len() == 0 &&
		params.At(0).Type().String() == "net/http.ResponseWriter" && params.At(1).Type().String() == "*net/http.Request"
}
