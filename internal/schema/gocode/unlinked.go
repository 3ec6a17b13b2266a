package gocode

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/schema"
)

var migrationLibrary = regexp.MustCompile(`gormigrate|xormigrate|AutoMigrate\(|\.Sync2?\(|/goose|uptrace/bun`)

// ReadUnlinked reads a package from its sources alone. Migrations are often run by a command of their own,
// so that the program which depends on their keys does not import them. Each Path is a base name.
func ReadUnlinked(pkgPath string, sources []schema.File) []schema.File {
	migrates := func(f schema.File) bool { return migrationLibrary.MatchString(f.Text) || schema.IsDDL(f.Text) }
	if !slices.ContainsFunc(sources, migrates) {
		return nil
	}
	pkg := Package{Fset: token.NewFileSet(), Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	for _, source := range sources {
		// The compiler reports a file that does not parse.
		if file, err := parser.ParseFile(pkg.Fset, source.Path, source.Text, parser.SkipObjectResolution); err == nil {
			pkg.Files = append(pkg.Files, file)
		}
	}
	// Every use of an import is an error. The checker goes on, and resolves the package's own names and constants.
	pkg.Types, _ = (&types.Config{Error: func(error) {}}).Check(pkgPath, pkg.Fset, pkg.Files, pkg.Info)
	files := slices.DeleteFunc(Read(pkg), func(f schema.File) bool { return f.Call != nil && f.Call.Action == schema.OpenDriver })
	for i := range files {
		files[i].Unlinked = true
	}
	return files
}
