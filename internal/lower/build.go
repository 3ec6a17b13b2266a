package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/go/ir"
)

// MaxFuncLines is the length of the longest function that is analyzed.
const MaxFuncLines = 20_000

func baseName(fset *token.FileSet, pos token.Pos) string {
	if file := fset.File(pos); file != nil {
		return filepath.Base(file.Name())
	}
	return ""
}

func inTest(fset *token.FileSet, pos token.Pos) bool {
	return strings.HasSuffix(baseName(fset, pos), "_test.go")
}

// builder builds a package's IR, leaving out the bodies that cannot matter or cannot be built.
type builder struct {
	pass  *analysis.Pass
	files []*ast.File
	// known holds the files whose code the catalog describes.
	known map[*ast.File]bool
	// skipped says why each function that should have a body has none.
	skipped map[*ast.FuncDecl]string
}

func newBuilder(pass *analysis.Pass) *builder {
	b := &builder{pass: pass, known: map[*ast.File]bool{}, skipped: map[*ast.FuncDecl]string{}}
	for _, file := range pass.Files {
		if inTest(pass.Fset, file.Pos()) {
			continue
		}
		b.files = append(b.files, file)
		b.known[file] = isCatalogued(pass, file)
	}
	for _, decl := range b.funcDecls() {
		lines := pass.Fset.PositionFor(decl.End(), false).Line - pass.Fset.PositionFor(decl.Pos(), false).Line
		if lines > MaxFuncLines {
			b.skipped[decl] = fmt.Sprintf("its %d lines are past the limit of %d", lines, MaxFuncLines)
		}
	}
	return b
}

// isCatalogued reports whether a file is generated code that the engine knows by its names.
func isCatalogued(pass *analysis.Pass, file *ast.File) bool {
	return ast.IsGenerated(file) && (strings.Contains(baseName(pass.Fset, file.Pos()), ".pb.") || isEnt(pass))
}

func (b *builder) funcDecls() []*ast.FuncDecl {
	var decls []*ast.FuncDecl
	for _, file := range b.files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && !b.known[file] {
				decls = append(decls, fn)
			}
		}
	}
	return decls
}

// build returns the package's IR. The builder works on whole packages, so after a panic
// each function is tried alone to find those to leave out.
func (b *builder) build() (*ir.Package, error) {
	wanted := func(decl *ast.FuncDecl) bool { return b.skipped[decl] == "" }
	if pkg, err := b.buildOnly(wanted); err == nil {
		return pkg, nil
	}
	for _, suspect := range b.funcDecls() {
		if _, err := b.buildOnly(func(decl *ast.FuncDecl) bool { return decl == suspect && wanted(decl) }); err != nil {
			b.skipped[suspect] = err.Error()
		}
	}
	return b.buildOnly(wanted)
}

func (b *builder) buildOnly(wanted func(*ast.FuncDecl) bool) (pkg *ir.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("building its IR failed: %v", cause)
		}
	}()
	info := *b.pass.TypesInfo
	info.FileVersions = map[*ast.File]string{}
	maps.Copy(info.FileVersions, b.pass.TypesInfo.FileVersions)
	initialized := map[*token.File]bool{}
	files := make([]*ast.File, len(b.files))
	for i, file := range b.files {
		trimmed := *file
		trimmed.Decls = slices.Clone(file.Decls)
		for j, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && (b.known[file] || !wanted(fn)) {
				trimmed.Decls[j] = &ast.FuncDecl{Recv: fn.Recv, Name: fn.Name, Type: fn.Type}
			}
		}
		files[i], info.FileVersions[&trimmed] = &trimmed, info.FileVersions[file]
		initialized[b.pass.Fset.File(file.Pos())] = !b.known[file]
	}
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		return !initialized[b.pass.Fset.File(init.Rhs.Pos())]
	})
	prog := ir.NewProgram(b.pass.Fset, ir.BareInits|ir.BuildSerially)
	b.createImports(prog)
	pkg = prog.CreatePackage(b.pass.Pkg, files, &info, false)
	pkg.Build()
	return pkg, nil
}

// createImports gives the IR those members of other packages that the code uses. Left to itself it would make all the
// members of each import, which costs as much as the package's own code. It takes any object that a const declaration names.
func (b *builder) createImports(prog *ir.Program) {
	info, specs, listed := &types.Info{Defs: map[*ast.Ident]types.Object{}}, map[*types.Package]*ast.ValueSpec{}, map[types.Object]bool{}
	for _, object := range b.pass.TypesInfo.Uses {
		pkg := object.Pkg()
		if pkg == nil || pkg == b.pass.Pkg || object.Parent() != pkg.Scope() || listed[object] {
			continue
		}
		if specs[pkg] == nil {
			specs[pkg] = new(ast.ValueSpec)
		}
		name := new(ast.Ident)
		listed[object], info.Defs[name], specs[pkg].Names = true, object, append(specs[pkg].Names, name)
	}
	for pkg, spec := range specs {
		members := &ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{spec}}
		prog.CreatePackage(pkg, []*ast.File{{Decls: []ast.Decl{members}}}, info, true)
	}
}
