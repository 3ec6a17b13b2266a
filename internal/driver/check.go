package driver

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// sources returns the Go files that the type checker reads. They are the ones that were hashed.
func (a *attempt) sources(ctx context.Context, n *node) ([]sourceFile, error) {
	var generated []sourceFile
	if a.runsCgo(n) {
		paths, err := a.listing.goCmd.cgo(ctx, n.listed)
		if generated = readFiles(paths); err != nil {
			generated = []sourceFile{{err: err}}
		}
	}
	hash, files := n.hashSource(a.listing.env)
	switch {
	case hash != n.source:
		return nil, errChanged
	case generated != nil:
		return generated, nil
	case files == nil:
		return readFiles(inDir(n.Dir, n.GoFiles, n.CgoFiles)), nil
	}
	return files, nil
}

// check type-checks files whose imports are loaded. Errors go to config.Error.
func (a *attempt) check(n *node, files []*ast.File, info *types.Info, config types.Config) *types.Package {
	config.Importer, config.Sizes = importer{n}, a.sizes()
	pkg := types.NewPackage(n.ImportPath, n.Name)
	_ = types.NewChecker(&config, a.fset, pkg, info).Files(files) // It repeats the first error.
	a.universe.add(pkg)
	return pkg
}

func (a *attempt) sizes() types.Sizes { return types.SizesFor("gc", a.listing.env.GOARCH) }

type importer struct{ from *node }

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	imported := i.from.resolve(path)
	switch {
	case imported == nil:
		return nil, errors.New("import cycle")
	case imported.hasCode():
		return imported.types()
	case imported.Error != nil:
		return nil, errors.New(imported.Error.Err)
	}
	return nil, errors.New("no Go files")
}

// checkAndAnalyze fills the entry of a followed package. A package that does not compile still gets the
// types that can be had, so that its importers need not fail with it.
func (a *attempt) checkAndAnalyze(ctx context.Context, n *node) error {
	sources, err := a.sources(ctx, n)
	if err != nil {
		return err
	}
	var problems []error
	if n.Error != nil {
		problems = append(problems, errors.New(n.problem()))
	}
	pass := analysis.Pass{Fset: a.fset, TypesInfo: newInfo(), TypesSizes: a.sizes()}
	for _, source := range sources {
		if source.err != nil {
			problems = append(problems, source.err)
			continue
		}
		file, err := parser.ParseFile(a.fset, source.path, source.data, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			problems = append(problems, err)
		}
		if file.Package.IsValid() {
			pass.Files = append(pass.Files, file)
		}
	}
	n.checked = a.check(n, pass.Files, pass.TypesInfo, types.Config{
		GoVersion: n.goVersion(),
		Error:     func(err error) { problems = append(problems, err) },
	})
	pass.Pkg = n.checked

	unresolved := a.unresolvedUse(n.checked, pass.TypesInfo)
	if unresolved != nil {
		problems = append(problems, unresolved)
	}
	if len(problems) > 0 {
		n.failure = &failure{reason: summarize(problems), unresolved: unresolved != nil}
		return nil
	}
	passes, err := a.newPasses(n, pass)
	if err != nil {
		return err
	}
	if !n.imported && !n.isLed() && !n.project.Standard && n.project.IsRoot(n.ImportPath) {
		n.unjudged = passes
		return nil
	}
	return passes.runAll(a.options.Analyzers)
}

func summarize(problems []error) string {
	first := strings.Join(strings.Fields(problems[0].Error()), " ")
	if len(problems) == 1 {
		return first
	}
	return fmt.Sprintf("%s (and %d more)", first, len(problems)-1)
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

// unresolvedUse finds the first use of an imported declaration that has no type, because its package is broken or
// got it from C. The type checker lets such a use pass in silence, and records nothing about the code around it.
func (a *attempt) unresolvedUse(pkg *types.Package, info *types.Info) error {
	var first *ast.Ident
	for ident, object := range info.Uses {
		if from := object.Pkg(); from != nil && from != pkg && from != types.Unsafe && isInvalid(object.Type(), 0) {
			if first == nil || ident.Pos() < first.Pos() {
				first = ident
			}
		}
	}
	if first == nil {
		return nil
	}
	return fmt.Errorf("%s: %s has no type, as %s does not compile", a.fset.Position(first.Pos()), first.Name, info.Uses[first].Pkg().Path())
}

// isInvalid looks past no struct or interface: their members count where they are used.
func isInvalid(t types.Type, depth int) bool {
	const maxDepth = 4 // Types such as `type F func() F` have no end.
	if t == nil || depth > maxDepth {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Signature:
		return isInvalid(t.Params(), depth) || isInvalid(t.Results(), depth)
	case *types.Tuple:
		for i := range t.Len() {
			if isInvalid(t.At(i).Type(), depth+1) {
				return true
			}
		}
	case interface{ Elem() types.Type }:
		return isInvalid(t.Elem(), depth+1)
	}
	return false
}
