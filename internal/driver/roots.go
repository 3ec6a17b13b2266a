package driver

// Tracing a program takes the most memory, and needs no types and no syntax. So the roots come last, in two steps:
// first the analyzers that read a root's source, and then, with the types of all packages let go, the rules for programs.

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/lower"
	"github.com/racevet/racevet/internal/parallel"
	"github.com/racevet/racevet/internal/rule"
)

// judgeRoots completes the entries of the roots that were left unjudged.
func (a *attempt) judgeRoots(ctx context.Context) error {
	roots := slices.DeleteFunc(slices.Clone(a.nodes), func(n *node) bool { return n.unjudged == nil })
	each := func(step func(*node) error) error {
		return cmp.Or(parallel.Map(roots, func(n *node) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return step(n)
		})...)
	}
	ofSource := slices.DeleteFunc(slices.Clone(a.options.Analyzers), rule.JudgesPrograms)
	ofProgram := slices.DeleteFunc(slices.Clone(a.options.Analyzers), func(r *analysis.Analyzer) bool { return !rule.JudgesPrograms(r) })
	if len(ofProgram) > 0 {
		ofSource = append(ofSource, lower.Analyzer)
	}
	if err := each(func(n *node) error { return n.unjudged.runAll(ofSource) }); err != nil {
		return err
	}
	a.releaseTypes()
	return each(func(n *node) error {
		passes := n.unjudged
		n.unjudged = nil
		if err := passes.runAll(ofProgram); err != nil {
			return err
		}
		a.progress.advance(1)
		return a.store(n)
	})
}

func (a *attempt) releaseTypes() {
	a.fset, a.universe = nil, nil
	for _, n := range a.nodes {
		n.checked, n.types = nil, nil
		// Where a root is the whole program, its types tell which fixes are safe.
		if n.unjudged != nil && slices.ContainsFunc(n.imports, func(i *node) bool { return i.followed() && n.project.IsOwn(i.ImportPath) }) {
			n.unjudged.base = hollow(n.unjudged.base, n.project.Config.Functions)
		}
	}
}

// hollow keeps of a pass what a rule for programs reads: the package clauses, and the paths of the imports.
// An import stays whole if one of the declared functions is to be looked up in it.
func hollow(pass analysis.Pass, declared []config.Function) analysis.Pass {
	whole := pass
	pass.Fset, pass.Files, pass.TypesInfo = token.NewFileSet(), nil, new(types.Info)
	for _, file := range whole.Files {
		pass.Fset.AddExistingFiles(whole.Fset.File(file.FileStart))
		pass.Files = append(pass.Files, &ast.File{Package: file.Package, Name: file.Name, FileStart: file.FileStart, FileEnd: file.FileEnd})
	}
	imports := slices.Clone(whole.Pkg.Imports())
	for i, imported := range imports {
		if !slices.ContainsFunc(declared, func(f config.Function) bool { return strings.HasPrefix(f.Name, imported.Path()+".") }) {
			imports[i] = types.NewPackage(imported.Path(), imported.Name())
		}
	}
	pass.Pkg = types.NewPackage(whole.Pkg.Path(), whole.Pkg.Name())
	pass.Pkg.SetImports(imports)
	return pass
}
