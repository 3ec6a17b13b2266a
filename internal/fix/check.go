package fix

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"strconv"

	"github.com/aymanbagabas/go-udiff"
)

// rewrite applies edits to the file. It returns nil unless the result type-checks.
func (s *source) rewrite(edits []udiff.Edit) *Rewrite {
	after, err := udiff.ApplyBytes(s.src, edits)
	if err != nil || !s.typeChecks(after) {
		return nil
	}
	return &Rewrite{Path: s.tokens.Name(), Before: s.src, After: after, Cured: 1, edits: edits}
}

// typeChecks reports whether content compiles in the file's place.
// Fixes change only the bodies of functions, so no other file can break, and the bodies in those are left out.
func (s *source) typeChecks(content []byte) bool {
	edited, err := parser.ParseFile(s.pkg.Fset, s.tokens.Name(), content, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	files, imports := []*ast.File{edited}, importer{}
	for _, file := range s.pkg.Files {
		if file != s.file {
			files = append(files, withoutBodies(file))
		}
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // it compiled
			if name := s.info.PkgNameOf(spec); name != nil {
				imports[path] = name.Imported()
			}
		}
	}
	sound := true
	config := types.Config{Importer: imports, Sizes: s.pkg.TypesSizes, GoVersion: s.pkg.Pkg.GoVersion(), Error: func(err error) {
		fault, _ := errors.AsType[types.Error](err)
		sound = sound && (fault.Pos < edited.FileStart || fault.Pos > edited.FileEnd)
	}}
	_, _ = config.Check(s.pkg.Pkg.Path(), s.pkg.Fset, files, nil) // The other files lack bodies, and use no imports.
	return sound
}

func withoutBodies(file *ast.File) *ast.File {
	outline := *file
	outline.Decls = nil
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			decl = &ast.FuncDecl{Recv: fn.Recv, Name: fn.Name, Type: fn.Type}
		}
		outline.Decls = append(outline.Decls, decl)
	}
	return &outline
}

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("not imported before the fix")
}
