package invariance

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// rewrites change how a file is written, and not what it does.
var rewrites = map[string]func(*editor){
	"rename":    (*editor).rename,
	"invert":    (*editor).invert,
	"delegate":  (*editor).delegate,
	"helper":    (*editor).extractCalls,
	"interface": (*editor).hideBehindInterfaces,
}

// rename gives locals and unexported functions meaningless names. Equal names stay equal, and so does shadowing.
func (e *editor) rename() {
	for node := range ast.Preorder(e.file) {
		if id, ok := node.(*ast.Ident); ok && e.canRename(id) {
			e.replace(id.Pos(), id.End(), fmt.Sprintf("n%x", hash(fmt.Sprint(*seed, id.Name))))
		}
	}
}

func (e *editor) canRename(id *ast.Ident) bool {
	if id == e.file.Name || id.IsExported() || slices.Contains([]string{"_", "init", "main"}, id.Name) {
		return false
	}
	switch object := e.pass.TypesInfo.ObjectOf(id).(type) {
	case *types.Var:
		return !object.IsField() && object.Parent() != e.pass.Pkg.Scope()
	case *types.Func, nil: // the variable of a type switch has no object
		return true
	}
	return false
}

// invert negates conditions and swaps their branches.
func (e *editor) invert() {
	ast.Inspect(e.file, func(node ast.Node) bool {
		branch, ok := node.(*ast.IfStmt)
		if !ok || !e.picks() {
			return true
		}
		e.insert(branch.Cond.Pos(), "!(")
		if branch.Else == nil {
			e.insert(branch.Cond.End(), ") {} else")
			return true
		}
		then, otherwise := e.text(branch.Body.Pos(), branch.Body.End()), e.text(branch.Else.Pos(), branch.Else.End())
		e.replace(branch.Cond.End(), branch.End(), fmt.Sprintf(") { %s } else %s", otherwise, then))
		return false
	})
}

// delegate moves the bodies of functions to helpers with the same signature.
func (e *editor) delegate() {
	for _, decl := range e.file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Type.TypeParams != nil {
			continue
		}
		signature := e.pass.TypesInfo.Defs[fn.Name].(*types.Func).Signature()
		var args []string
		for param := range signature.Params().Variables() {
			args = append(args, param.Name())
		}
		helper := e.fresh()
		callee, names := helper, args
		if recv := signature.Recv(); recv != nil {
			callee, names = recv.Name()+"."+helper, append([]string{recv.Name()}, args...)
		}
		if slices.Contains(names, "") || slices.Contains(names, "_") {
			continue
		}
		header := e.text(fn.Pos(), fn.Name.Pos()) + helper + e.text(fn.Name.End(), fn.Body.Lbrace)
		e.insert(fn.Body.Lbrace, forward(callee, args, signature)+"\n"+header)
	}
}

// forward writes a body that only calls callee.
func forward(callee string, args []string, signature *types.Signature) string {
	var verb, dots string
	if signature.Results().Len() > 0 {
		verb = "return "
	}
	if signature.Variadic() {
		dots = "..."
	}
	return fmt.Sprintf("{ %s%s(%s%s) }", verb, callee, strings.Join(args, ", "), dots)
}

// A methodCall is a call whose receiver and signature a new declaration can name.
type methodCall struct {
	*ast.CallExpr
	method    *ast.SelectorExpr
	signature *types.Signature
	receiver  types.Type
	operator  string // "&" where the receiver must not be copied
}

// pickMethodCalls lists outer calls before those in their receivers, which is the order of their edits.
func (e *editor) pickMethodCalls() []methodCall {
	// loopreturn reads one function at a time, so it is not meant to see through a hidden call.
	if strings.Contains(e.pass.Pkg.Path(), "/loopreturn/") {
		return nil
	}
	info := e.pass.TypesInfo
	var calls []methodCall
	for node := range ast.Preorder(e.file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		method, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || info.Selections[method] == nil || info.Selections[method].Kind() != types.MethodVal {
			continue
		}
		c := methodCall{CallExpr: call, method: method, signature: info.TypeOf(method).(*types.Signature), receiver: info.TypeOf(method.X)}
		if _, isPointer := c.receiver.(*types.Pointer); !isPointer && !types.IsInterface(c.receiver) && info.Types[method.X].Addressable() {
			c.receiver, c.operator = types.NewPointer(c.receiver), "&"
		}
		if e.canSpell(c.receiver) && e.canSpell(c.signature) && e.picks() {
			calls = append(calls, c)
		}
	}
	return calls
}

// extractCalls turns x.M(a) into helper(x, a).
func (e *editor) extractCalls() {
	for _, call := range e.pickMethodCalls() {
		if len(call.Args) == 1 {
			if _, spread := e.pass.TypesInfo.TypeOf(call.Args[0]).(*types.Tuple); spread {
				continue
			}
		}
		params := []*types.Var{types.NewParam(0, nil, "receiver", call.receiver)}
		var args []string
		for param := range call.signature.Params().Variables() {
			arg := fmt.Sprint("arg", len(args))
			params, args = append(params, types.NewParam(0, nil, arg, param.Type())), append(args, arg)
		}
		signature := types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), call.signature.Results(), call.signature.Variadic())
		helper := e.fresh()
		e.decls = append(e.decls, fmt.Sprintf("func %s%s %s", helper, e.spellSignature(signature), forward("receiver."+call.method.Sel.Name, args, signature)))
		e.insert(call.Pos(), helper+"("+call.operator)
		e.replace(call.method.X.End(), call.Lparen+1, ", ")
	}
}

// hideBehindInterfaces turns x.M(a) into I(x).M(a).
func (e *editor) hideBehindInterfaces() {
	for _, call := range e.pickMethodCalls() {
		name := e.fresh()
		e.decls = append(e.decls, fmt.Sprintf("type %s interface{ %s%s }", name, call.method.Sel.Name, e.spellSignature(call.signature)))
		e.insert(call.Pos(), name+"("+call.operator)
		e.insert(call.method.X.End(), ")")
	}
}

func (e *editor) spellSignature(signature *types.Signature) string {
	return strings.TrimPrefix(e.spell(signature), "func")
}
