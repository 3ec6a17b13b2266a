package finding

import (
	"cmp"
	"go/ast"
	"go/token"
	"path/filepath"
	"strings"
)

// At converts a position in the package with the given import path.
// It disregards //line directives, except those by which cgo's output points back at its input.
func At(pkgPath string, fset *token.FileSet, pos token.Pos) Pos {
	file := fset.File(pos)
	if file == nil {
		return Pos{Package: pkgPath}
	}
	position := file.PositionFor(pos, IsCgoOutput(file.Name()))
	return Pos{Package: pkgPath, File: filepath.Base(position.Filename), Line: position.Line, Col: position.Column}
}

// IsCgoOutput reports whether a parsed file is cgo's rewrite of a source file.
// In the build cache such a file has no extension.
func IsCgoOutput(filename string) bool {
	return strings.HasSuffix(filename, ".cgo1.go") || !strings.HasSuffix(filename, ".go")
}

// Compare orders positions by package, file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.Package, q.Package), cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// DeclName names a declaration as Finding.Func does: Name, or Type.Name for a method.
func DeclName(decl ast.Decl) string {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv.NumFields() > 0 {
			for n := range ast.Preorder(d.Recv.List[0].Type) {
				if id, ok := n.(*ast.Ident); ok {
					return id.Name + "." + d.Name.Name
				}
			}
		}
		return d.Name.Name
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if values, ok := spec.(*ast.ValueSpec); ok {
				return values.Names[0].Name
			}
		}
	}
	return ""
}
