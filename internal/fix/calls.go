package fix

// Which functions a call may enter. The answer errs towards more:
//
//	f()            f's body
//	x.m()          for an interface x, every method m of a type that has the interface's methods
//	v()            every function of v's signature that is used as a value
//	lib.F(a)       what a library can do with a: call it, or call the exported methods of the types in it
//	lib.M()        the functions that any value of the receiver's type was given, as a cache is given its loader

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// isCalled reports whether the function at c, be it a selector's name, is called on the spot.
func isCalled(c cursor) bool {
	for {
		switch kind, _ := c.ParentEdge(); kind {
		case edge.SelectorExpr_Sel, edge.ParenExpr_X, edge.IndexExpr_X, edge.IndexListExpr_X:
			c = c.Parent()
		default:
			return kind == edge.CallExpr_Fun
		}
	}
}

func isAbstract(fn *types.Func) bool {
	return fn != nil && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type())
}

// isIndirect reports whether a call goes through an interface or a function value.
func (p *program) isIndirect(call *ast.CallExpr) bool {
	if fn := p.callee(call); fn != nil {
		return isAbstract(fn)
	}
	return !p.info.Types[call.Fun].IsType() && p.builtin(call) == "" && !is[*ast.FuncLit](ast.Unparen(call.Fun))
}

// bodies returns the declarations that a call of fn may run. A library's function has none.
func (p *program) bodies(fn *types.Func) []cursor {
	return remembered(p.implementations, fn, p.findBodies)
}

func remembered[K comparable, V any](answers map[K]V, key K, find func(K) V) V {
	answer, ok := answers[key]
	if !ok {
		answer = find(key)
		answers[key] = answer
	}
	return answer
}

func (p *program) findBodies(fn *types.Func) []cursor {
	candidates := []*types.Func{fn}
	if isAbstract(fn) {
		wanted := methodsOf(fn.Signature().Recv().Type())
		candidates = slices.DeleteFunc(slices.Clone(p.methods[fn.Name()]), func(method *types.Func) bool {
			return !p.mayBeSame(method.Signature(), fn.Signature()) || !p.mayHaveAll(method.Signature().Recv().Type(), wanted)
		})
	}
	var found []cursor
	for _, candidate := range candidates {
		if name, ok := p.declared[candidate]; ok && is[*ast.FuncDecl](name.Parent().Node()) {
			found = append(found, name.Parent())
		}
	}
	return found
}

// mayHaveAll reports whether t has methods of all those names, or may get them from a struct that embeds it.
func (p *program) mayHaveAll(t types.Type, methods []*types.Func) bool {
	return p.embedded[typeName(t)] || all(methods, func(method *types.Func) bool {
		found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
		return found != nil
	})
}

// mayBeSame compares two signatures, and takes a type parameter for any type.
func (p *program) mayBeSame(a, b *types.Signature) bool {
	if a == nil || b == nil || a.Params().Len() != b.Params().Len() || a.Results().Len() != b.Results().Len() {
		return false
	}
	identical := types.Identical(a.Params(), b.Params()) && types.Identical(a.Results(), b.Results())
	return identical || remembered(p.generic, a, isGeneric) || remembered(p.generic, b, isGeneric)
}

func isGeneric(signature *types.Signature) bool {
	return slices.ContainsFunc(componentsOf(signature, func(*types.Package) bool { return false }), func(t types.Type) bool {
		_, isParameter := t.(*types.TypeParam)
		return isParameter
	})
}

// bodiesOf returns the code of one of the program's function values.
func (p *program) bodiesOf(value cursor) []cursor {
	if fn, ok := p.object(value.Node()).(*types.Func); ok {
		return p.bodies(fn)
	}
	return []cursor{value}
}

// expression widens the name in x.name to the selector.
func expression(c cursor) cursor {
	if kind, _ := c.ParentEdge(); kind == edge.SelectorExpr_Sel {
		return c.Parent()
	}
	return c
}

func (p *program) signatureOf(value cursor) *types.Signature {
	return under[*types.Signature](p.info.TypeOf(expression(value).Node().(ast.Expr)))
}

// valuesOf returns the functions that a value of the type may be.
func (p *program) valuesOf(t types.Type) []cursor {
	signature := under[*types.Signature](t)
	if signature == nil {
		return nil
	}
	found, ok := p.bySignature.At(signature).([]cursor)
	if ok {
		return found
	}
	for _, value := range p.values {
		if p.mayBeSame(p.signatureOf(value), signature) {
			found = append(found, p.bodiesOf(value)...)
		}
	}
	p.bySignature.Set(signature, found)
	return found
}

// callees returns the program's functions that a call may enter first.
func (p *program) callees(call *ast.CallExpr) []cursor {
	switch fn := p.callee(call); {
	case fn != nil:
		return p.bodies(fn)
	case p.isIndirect(call):
		return p.valuesOf(p.info.TypeOf(call.Fun))
	}
	return nil
}

func (p *program) has(pkg *types.Package) bool { return p.packages[pkg] }

// isLibrary reports whether a function is declared outside the program.
func (p *program) isLibrary(fn *types.Func) bool { return fn != nil && !p.has(fn.Pkg()) }

// callbacks returns the program's functions that a library may call while it serves a call.
func (p *program) callbacks(call *ast.CallExpr, fn *types.Func) []cursor {
	var found []cursor
	callsOnlyHooks := isDatabasePackage(packageOf(fn)) || isLogging(fn) || onlyLooks(fn)
	for _, argument := range call.Args {
		t := p.info.TypeOf(argument)
		if under[*types.Signature](t) != nil {
			if _, named := p.object(argument).(*types.Func); !named && !is[*ast.FuncLit](argument) {
				found = append(found, p.valuesOf(t)...)
			}
			continue
		}
		for _, part := range componentsOf(t, p.has) {
			for _, method := range methodsOf(part) {
				if method.Exported() && (!callsOnlyHooks || isHook(method.Name()) || converts(method.Name())) {
					found = append(found, p.bodies(method)...)
				}
			}
		}
	}
	if receiver := fn.Signature().Recv(); receiver != nil && !isDatabasePackage(packageOf(fn)) {
		found = append(found, p.keptBy(typeName(receiver.Type()))...)
	}
	return found
}

// keptBy returns the functions that the values of a library's type may keep.
func (p *program) keptBy(keeper *types.TypeName) []cursor {
	if p.kept == nil {
		p.kept = map[*types.TypeName][]cursor{}
		for _, value := range p.values {
			if keeper := p.keeperOf(value); keeper != nil {
				p.kept[keeper] = append(p.kept[keeper], p.bodiesOf(value)...)
			}
		}
	}
	return p.kept[keeper]
}

// handedTo returns the library function that a function value is an argument of, or nil.
func (p *program) handedTo(value cursor) *types.Func {
	if fn := p.callee(expression(value).Parent().Node()); p.isLibrary(fn) {
		return fn
	}
	return nil
}

// keeperOf returns the library's type that may keep a function value: that of the literal, receiver or result that it goes to.
func (p *program) keeperOf(value cursor) *types.TypeName {
	if parent := expression(value).Parent(); is[*ast.KeyValueExpr](parent.Node()) {
		if keeper := typeName(p.info.TypeOf(parent.Parent().Node().(ast.Expr))); keeper != nil && !p.has(keeper.Pkg()) {
			return keeper
		}
	}
	switch fn := p.handedTo(value); {
	case fn == nil:
	case fn.Signature().Recv() != nil:
		return typeName(fn.Signature().Recv().Type())
	case fn.Signature().Results().Len() > 0:
		return typeName(fn.Signature().Results().At(0).Type())
	}
	return nil
}

// callers returns the calls that may enter a declared function or a literal. It fails if a library may call it too.
func (p *program) callers(function cursor) (calls []cursor, complete bool) {
	if isCalled(function) {
		return []cursor{callOf(function)}, true
	}
	values := []cursor{function}
	if decl, ok := function.Node().(*ast.FuncDecl); ok {
		values = nil
		for _, use := range p.uses[p.object(decl.Name)] {
			if isCalled(use) {
				calls = append(calls, callOf(use))
			} else {
				values = append(values, use)
			}
		}
		if decl.Recv == nil && values == nil {
			return calls, true
		}
	}
	for _, call := range p.indirect {
		if slices.Contains(p.callees(call.Node().(*ast.CallExpr)), function) {
			calls = append(calls, call)
		}
	}
	return calls, !slices.ContainsFunc(values, func(value cursor) bool { return p.handedTo(value) != nil || p.keeperOf(value) != nil })
}

func callOf(function cursor) cursor {
	for !is[*ast.CallExpr](function.Node()) {
		function = function.Parent()
	}
	return function
}

// functionOf returns the innermost function that holds c. For code outside any, it returns the file.
func functionOf(c cursor) cursor {
	for outer := range c.Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.File)(nil)) {
		return outer
	}
	return c
}

func (p *program) signature(function cursor) *types.Signature {
	switch n := function.Node().(type) {
	case *ast.FuncDecl:
		return under[*types.Signature](p.info.TypeOf(n.Name))
	case *ast.FuncLit:
		return under[*types.Signature](p.info.TypeOf(n))
	}
	return types.NewSignatureType(nil, nil, nil, nil, nil, false)
}

// argumentFor returns what a call passes for a parameter or the receiver of the function that it enters, or nil.
func (p *program) argumentFor(parameter *types.Var, function cursor, call *ast.CallExpr) ast.Expr {
	signature := p.signature(function)
	if signature.Recv() == parameter {
		if methodName(call) != "" && p.callee(call) != nil && len(call.Args) == signature.Params().Len() {
			return selector(call).X
		}
		return nil
	}
	i := slices.Index(slices.Collect(signature.Params().Variables()), parameter)
	if i < 0 || signature.Variadic() || len(call.Args) != signature.Params().Len() {
		return nil
	}
	return call.Args[i]
}

// returns lists a function's own return statements.
func returns(function cursor) []cursor {
	found := slices.Collect(function.Preorder((*ast.ReturnStmt)(nil)))
	return slices.DeleteFunc(found, func(c cursor) bool { return functionOf(c) != function })
}
