package driver

import (
	"context"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/racevet/racevet/internal/driver/outline"
)

// loadDependencies gives types to the frontier: the untracked packages that a tracked one imports.
// Export data is self-contained, so only the frontier is cached. All checking of source comes before
// any reading of export data, which would otherwise make up a second copy of a package beneath it.
func (a *attempt) loadDependencies(ctx context.Context) error {
	for _, n := range a.nodes {
		if !n.tracked {
			n.types = sync.OnceValues(func() (*types.Package, error) { return a.checkDependency(ctx, n) })
		}
	}
	frontier := a.frontier()
	cached := make([][]byte, len(frontier))
	var group errgroup.Group
	for i, n := range frontier {
		group.Go(func() error {
			var ok bool
			if cached[i], ok = a.cache.get(n.api); ok {
				return nil
			}
			pkg, err := n.types()
			if err != nil || !a.cache.enabled() {
				return err
			}
			defer a.work()()
			data, err := export(pkg)
			if err == nil {
				a.cache.put(n.api, data)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, n := range frontier {
		if n.checked == nil {
			pkg, err := a.universe.read(n.ImportPath, cached[i])
			if err != nil {
				return err
			}
			n.types = func() (*types.Package, error) { return pkg, nil }
		}
	}
	return nil
}

// frontier lists its packages each after its imports.
func (a *attempt) frontier() []*node {
	needed := map[*node]bool{}
	for _, n := range a.nodes {
		for _, imported := range n.imports {
			needed[imported] = needed[imported] || n.tracked
		}
	}
	return slices.DeleteFunc(slices.Clone(a.nodes), func(n *node) bool { return n.tracked || !n.hasCode() || !needed[n] })
}

// checkDependency checks an untracked package from source, after those of its imports that its declarations mention.
// It returns nil for a package that has no files.
func (a *attempt) checkDependency(ctx context.Context, n *node) (*types.Package, error) {
	if !n.hasCode() {
		return nil, nil
	}
	release := a.work()
	files, err := a.parseOutline(ctx, n)
	release()
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	for _, imported := range importsOf(n, files) {
		group.Go(func() error {
			_, err := imported.types()
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	defer a.work()()
	n.checked = a.checkOutline(n, files)
	return n.checked, nil
}

func importsOf(n *node, files []*ast.File) []*node {
	var nodes []*node
	for _, file := range files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // A bad literal resolves to nothing.
			if imported := n.resolve(path); imported != nil && !slices.Contains(nodes, imported) {
				nodes = append(nodes, imported)
			}
		}
	}
	return nodes
}

// parseOutline parses as much of a dependency as its importers can see. Its faults are the compiler's to report.
func (a *attempt) parseOutline(ctx context.Context, n *node) ([]*ast.File, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sources, err := a.sources(ctx, n)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, source := range sources {
		if source.err != nil {
			return nil, source.err
		}
		if file, _ := parser.ParseFile(a.fset, source.path, outline.Strip(source.data), parser.SkipObjectResolution); file.Name != nil {
			files = append(files, file)
		}
	}
	outline.Prune(files, func(path string) string {
		if imported := n.resolve(path); imported != nil {
			return imported.Name
		}
		return ""
	})
	return files, nil
}

func (a *attempt) checkOutline(n *node, files []*ast.File) *types.Package {
	return a.check(n, files, nil, types.Config{IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}})
}
