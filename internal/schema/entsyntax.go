package schema

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/racevet/racevet/internal/sqltext"
)

// unknownColumn makes the DDL reader leave out the key that holds it.
const unknownColumn = sqltext.Hole

// maxIndirections bounds how many names are followed to a value, in case they form a cycle.
const maxIndirections = 8

// An entPackage indexes the declarations of a package that imports ent.
type entPackage struct {
	// methods holds each type's method bodies, and what is assigned to each variable's fields.
	methods map[string]map[string]ast.Node
	// values holds the package's constants and variables.
	values map[string]ast.Expr
	// embeds holds the embedded types of each struct type.
	embeds map[string][]string
}

func (p entPackage) collect(file *ast.File) {
	member := func(owner, name string, node ast.Node) {
		if p.methods[owner] == nil {
			p.methods[owner] = map[string]ast.Node{}
		}
		p.methods[owner][name] = node
	}
	inspect(file, func(f *ast.FuncDecl) {
		if f.Recv != nil && len(f.Recv.List) == 1 && f.Body != nil {
			member(rootName(f.Recv.List[0].Type), f.Name.Name, f.Body)
		}
	})
	inspect(file, func(assign *ast.AssignStmt) {
		if target, ok := assign.Lhs[0].(*ast.SelectorExpr); ok {
			entry := &ast.KeyValueExpr{Key: target.Sel, Value: assign.Rhs[0]}
			member(rootName(target), types.ExprString(target), &ast.CompositeLit{Elts: []ast.Expr{entry}})
		}
	})
	inspect(file, func(spec *ast.ValueSpec) {
		for i, value := range spec.Values[:min(len(spec.Values), len(spec.Names))] {
			p.values[spec.Names[i].Name] = value
		}
	})
	inspect(file, func(spec *ast.TypeSpec) {
		inspect(spec.Type, func(field *ast.Field) {
			if field.Names == nil {
				p.embeds[spec.Name.Name] = append(p.embeds[spec.Name.Name], types.ExprString(field.Type))
			}
		})
	})
}

// inspect visits the nodes of one type beneath a root, which may be nil.
func inspect[N ast.Node](root ast.Node, visit func(N)) {
	if root == nil {
		return
	}
	for node := range ast.Preorder(root) {
		if n, ok := node.(N); ok {
			visit(n)
		}
	}
}

// rootName returns the name that a selector or pointer type starts with.
func rootName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return rootName(e.X)
	case *ast.StarExpr:
		return rootName(e.X)
	}
	return ""
}

// resolve follows names, & and constant indexes to a literal.
func (p entPackage) resolve(e ast.Expr, budget int) ast.Expr {
	if budget == 0 {
		return nil
	}
	switch e := e.(type) {
	case *ast.Ident:
		return p.resolve(p.values[e.Name], budget-1)
	case *ast.UnaryExpr:
		return p.resolve(e.X, budget-1)
	case *ast.IndexExpr:
		list, ok := p.resolve(e.X, budget-1).(*ast.CompositeLit)
		i, err := strconv.Atoi(types.ExprString(e.Index))
		if !ok || err != nil || i < 0 || i >= len(list.Elts) {
			return nil
		}
		return p.resolve(list.Elts[i], budget-1)
	}
	return e
}

// text returns the value of a string constant, or "".
func (p entPackage) text(e ast.Expr) string {
	if entry, ok := e.(*ast.KeyValueExpr); ok {
		e = entry.Value
	}
	if literal, ok := p.resolve(e, maxIndirections).(*ast.BasicLit); ok && literal.Kind == token.STRING {
		if text, err := strconv.Unquote(literal.Value); err == nil {
			return text
		}
	}
	return ""
}

func (p entPackage) texts(list []ast.Expr) []string {
	var texts []string
	for _, e := range list {
		texts = append(texts, p.text(e))
	}
	return texts
}

func (p entPackage) elements(e ast.Expr) []ast.Expr {
	if literal, ok := p.resolve(e, maxIndirections).(*ast.CompositeLit); ok {
		return literal.Elts[:len(literal.Elts):len(literal.Elts)]
	}
	return nil
}

// field returns the value of a field in a struct literal, or nil.
func (p entPackage) field(e ast.Expr, name string) ast.Expr {
	for _, element := range p.elements(e) {
		if entry, ok := element.(*ast.KeyValueExpr); ok && rootName(entry.Key) == name {
			return entry.Value
		}
	}
	return nil
}

// A chain is a builder expression, such as field.String("name").Unique().
type chain struct {
	// root is the first function called.
	root  string
	calls map[string][]ast.Expr
}

func (c chain) has(name string) bool {
	_, ok := c.calls[name]
	return ok
}

func (c chain) arg(name string, i int) ast.Expr {
	if i < len(c.calls[name]) {
		return c.calls[name][i]
	}
	return nil
}

// chains returns the builder expressions beneath a node that start at the named package.
func chains(root ast.Node, builder string) []chain {
	if root == nil {
		return nil
	}
	var found []chain
	ast.Inspect(root, func(node ast.Node) bool {
		c := chain{calls: map[string][]ast.Expr{}}
		for call, ok := node.(*ast.CallExpr); ok; call, ok = node.(*ast.CallExpr) {
			method, isMethod := call.Fun.(*ast.SelectorExpr)
			if !isMethod {
				break
			}
			c.root, c.calls[method.Sel.Name], node = method.Sel.Name, call.Args, method.X
		}
		name, ok := node.(*ast.Ident)
		if ok = ok && c.root != "" && name.Name == builder; ok {
			found = append(found, c)
		}
		return !ok
	})
	return found
}
