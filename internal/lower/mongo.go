package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// readMongoIndexes restates MongoDB's unique indexes as DDL. An index belongs to the collections that are named, or whose
// Indexes are asked for, nearest to it: in its statement, or else its function, its file or its package.
func (l *lowerer) readMongoIndexes(files []*ast.File) {
	if !slices.ContainsFunc(l.out.Imports, func(path string) bool { return strings.HasPrefix(path, "go.mongodb.org/") }) {
		return
	}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, around []ast.Node) bool {
			keys := l.uniqueIndexKeys(n)
			if len(keys) == 0 {
				return true
			}
			var names []string
			for i := len(around) - 1; i >= 0 && len(names) == 0; i-- {
				if names = l.indexedCollections(around[i], files); len(names) == 0 {
					names = l.collections(around[i])
				}
			}
			if len(names) == 0 {
				for _, other := range files {
					names = append(names, l.collections(other)...)
				}
			}
			if len(names) == 0 { // a unique index, on a collection that is not in sight
				l.out.ExpectDuplicates = append(l.out.ExpectDuplicates, "")
			}
			for _, name := range names {
				l.addDDL(baseName(l.pass.Fset, file.Pos()), fmt.Sprintf(`CREATE UNIQUE INDEX %q ON %q ("%s")`,
					name+"_"+strings.Join(keys, "_"), name, strings.Join(keys, `", "`)))
			}
			return false
		})
	}
}

// uniqueIndexKeys lists the fields of a mongo.IndexModel literal whose options make it unique.
func (l *lowerer) uniqueIndexKeys(n ast.Node) (keys []string) {
	model, ok := n.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	if named := namedOf(l.pass.TypesInfo.TypeOf(model)); named == nil || named.Obj().Name() != "IndexModel" ||
		!slices.ContainsFunc(methodArgs(model, "SetUnique"), func(arg ast.Expr) bool {
			value := l.pass.TypesInfo.Types[arg].Value
			return value == nil || value.String() == "true"
		}) {
		return nil
	}
	for i, element := range model.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && pair.Key.(*ast.Ident).Name == "Keys" || !ok && i == 0 {
			ast.Inspect(element, func(n ast.Node) bool {
				e, ok := n.(ast.Expr)
				if ok && l.pass.TypesInfo.Types[e].Value != nil && l.spell(e) != sqltext.Hole {
					keys = append(keys, l.spell(e))
					return false
				}
				return true
			})
		}
	}
	return keys
}

// collections lists the constant names by which calls within n get a collection, from the driver or from a helper.
func (l *lowerer) collections(n ast.Node) (names []string) {
	for n := range ast.Preorder(n) {
		call, ok := n.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		if named := namedOf(l.pass.TypesInfo.TypeOf(call)); named != nil && named.Obj().Name() == "Collection" {
			if name := l.spell(call.Args[0]); !strings.Contains(name, sqltext.Hole) {
				names = append(names, name)
			}
		}
	}
	return names
}

// indexedCollections lists the collections that the package assigns to the variables and fields whose Indexes are asked for within n.
func (l *lowerer) indexedCollections(n ast.Node, files []*ast.File) (names []string) {
	var holders []types.Object
	for n := range ast.Preorder(n) {
		if method, ok := n.(*ast.SelectorExpr); ok && method.Sel.Name == "Indexes" && l.holder(method.X) != nil {
			holders = append(holders, l.holder(method.X))
		}
	}
	note := func(target, value ast.Expr) {
		if slices.Contains(holders, l.holder(target)) {
			names = append(names, l.collections(value)...)
		}
	}
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if pair, ok := n.(*ast.KeyValueExpr); ok {
				note(pair.Key, pair.Value)
			} else if assign, ok := n.(*ast.AssignStmt); ok && len(assign.Lhs) == len(assign.Rhs) {
				for i, target := range assign.Lhs {
					note(target, assign.Rhs[i])
				}
			}
		}
	}
	return names
}

// holder is the variable or the field that an expression names, or nil.
func (l *lowerer) holder(e ast.Expr) types.Object {
	switch e := e.(type) {
	case *ast.Ident:
		return l.pass.TypesInfo.ObjectOf(e)
	case *ast.SelectorExpr:
		return l.pass.TypesInfo.ObjectOf(e.Sel)
	}
	return nil
}

// methodArgs lists the first argument of each call within n of a method with that name.
func methodArgs(n ast.Node, method string) (args []ast.Expr) {
	for n := range ast.Preorder(n) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) > 0 {
			if selector, ok := call.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == method {
				args = append(args, call.Args[0])
			}
		}
	}
	return args
}
