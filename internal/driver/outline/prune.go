package outline

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// Prune removes the declarations of a package that no exported one leads to, and then the imports that nothing
// mentions. It goes by names alone, so it may keep too much. packageName names an import, or returns "".
func Prune(files []*ast.File, packageName func(path string) string) {
	p := pruner{declared: map[string][]ast.Node{}, mentioned: map[string]bool{}, kept: map[ast.Node]bool{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			p.declare(decl)
		}
	}
	for name := range p.declared {
		if token.IsExported(name) {
			p.mention(name)
		}
	}
	for len(p.queue) > 0 {
		node := p.queue[len(p.queue)-1]
		p.queue = p.queue[:len(p.queue)-1]
		ast.Inspect(node, p.visit)
	}
	for _, file := range files {
		file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			name := localName(spec, packageName)
			p.kept[spec] = name == "" || name == "." || name != "_" && p.mentioned[name]
			return !p.kept[spec]
		})
		file.Decls = slices.DeleteFunc(file.Decls, p.drop)
	}
}

type pruner struct {
	// declared maps a package-level name to its declaration, and a type's name also to its methods.
	declared  map[string][]ast.Node
	mentioned map[string]bool
	kept      map[ast.Node]bool
	queue     []ast.Node
}

func (p *pruner) declare(decl ast.Decl) {
	add := func(name string, node ast.Node) { p.declared[name] = append(p.declared[name], node) }
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil || len(decl.Recv.List) == 0 {
			add(decl.Name.Name, decl)
		} else {
			add(firstName(decl.Recv.List[0].Type), decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, spec)
				if spec.Assign.IsValid() {
					add(firstName(spec.Type), spec) // Methods may be declared on the alias.
				}
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					if decl.Tok == token.CONST {
						add(name.Name, decl) // Through iota, a constant depends on its place in the group.
					} else {
						add(name.Name, spec)
					}
				}
			}
		}
	}
}

// firstName returns T of *T[P].
func firstName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return "_"
}

func (p *pruner) mention(name string) {
	if name == "_" || p.mentioned[name] {
		return
	}
	p.mentioned[name] = true
	for _, node := range p.declared[name] {
		if !p.kept[node] {
			p.kept[node] = true
			p.queue = append(p.queue, node)
		}
	}
}

// visit passes over the names of fields, parameters and selected members, which refer to nothing in the package's scope.
func (p *pruner) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.Ident:
		p.mention(node.Name)
	case *ast.SelectorExpr:
		ast.Inspect(node.X, p.visit)
		return false
	case *ast.Field:
		if node.Type != nil {
			ast.Inspect(node.Type, p.visit)
		}
		return false
	}
	return true
}

func (p *pruner) drop(decl ast.Decl) bool {
	group, ok := decl.(*ast.GenDecl)
	if !ok || group.Tok == token.CONST {
		return !p.kept[decl]
	}
	group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !p.kept[spec] })
	return len(group.Specs) == 0
}

func localName(spec *ast.ImportSpec, packageName func(path string) string) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	path, err := strconv.Unquote(spec.Path.Value)
	if err != nil {
		return ""
	}
	return packageName(path)
}
