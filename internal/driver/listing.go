package driver

import (
	"context"
	"fmt"
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/racevet/racevet/internal/project"
)

// listing is the packages that the patterns name, the roots above them, and all that those import.
type listing struct {
	goCmd    goCommand
	env      *goEnv
	finder   *project.Finder
	packages []*listed
	named    map[string]bool
	nested   []string
}

func list(ctx context.Context, options Options) (*listing, error) {
	l := &listing{goCmd: goCommand{options.Dir, options.Tags}, named: map[string]bool{}}
	var err error
	if l.env, err = l.goCmd.env(ctx); err != nil {
		return nil, err
	}
	if err := project.CheckGoVersion(l.env.GOVERSION); err != nil {
		return nil, err
	}
	overrides := options.Overrides
	overrides.Dir, overrides.Build, overrides.Standard = options.Dir, l.env.buildContext(options.Tags), true
	l.finder = project.NewFinder(overrides)
	workspace, err := l.finder.Workspace()
	if err != nil {
		return nil, err
	}
	home := workspace[0]
	if (l.env.GOMOD == "" || l.env.GOMOD == os.DevNull) && len(workspace) == 1 && slices.ContainsFunc(options.Patterns, isFolderPattern) {
		return nil, fmt.Errorf("no go.mod in %s or any folder above it; run racevet inside a Go module", options.Dir)
	}

	var scan sync.WaitGroup
	defer scan.Wait()
	scan.Go(func() { home.NestedModules() }) // The walk runs while go list does.

	patterns := expandWorkspace(options.Patterns, options.Dir, workspace)
	if err := l.listNamed(ctx, patterns, options.Patterns); err != nil {
		return nil, err
	}
	if roots := l.missingRoots(workspace); len(roots) > 0 {
		if l.packages, _, err = l.goCmd.list(ctx, withDeps, append(patterns, roots...)); err != nil {
			return nil, err
		}
	}
	for _, dir := range home.NestedModules() {
		if slices.ContainsFunc(options.Patterns, func(pattern string) bool { return covers(pattern, options.Dir, dir) }) {
			l.nested = append(l.nested, dir)
		}
	}
	return l, nil
}

var withDeps = []string{"-deps", "-json=" + listedFields}

func (l *listing) listNamed(ctx context.Context, patterns, asTyped []string) error {
	packages, warnings, err := l.goCmd.list(ctx, withDeps, patterns)
	if err != nil {
		return err
	}
	l.packages = packages
	for _, pkg := range packages {
		if !pkg.DepOnly {
			l.named[pkg.ImportPath] = true
		}
	}
	// A module of a workspace may be empty; a pattern that the user typed may not.
	emptyPattern := slices.Equal(patterns, asTyped) && strings.Contains(warnings, "matched no packages")
	if len(l.named) == 0 || emptyPattern {
		return fmt.Errorf("no Go packages to analyze: %s", strings.ReplaceAll(warnings, "go: warning: ", ""))
	}
	return nil
}

// missingRoots lists the programs that hold a named package with the commands that are judged together with those,
// as far as they are not listed yet.
func (l *listing) missingRoots(workspace []*project.Project) []string {
	home := workspace[0]
	if home.Standard {
		return nil
	}
	roots := map[string]bool{}
	for pkgPath := range l.named {
		for _, root := range home.Roots(pkgPath) {
			roots[root] = true
			for _, p := range workspace {
				for _, member := range p.Together(root) {
					roots[member] = true
				}
			}
		}
	}
	for _, pkg := range l.packages {
		delete(roots, pkg.ImportPath)
	}
	return slices.Sorted(maps.Keys(roots))
}

// expandWorkspace makes ./... cover the modules of a go.work beneath it. The go command's pattern stops at each go.mod.
func expandWorkspace(patterns []string, dir string, workspace []*project.Project) []string {
	var expanded []string
	for _, pattern := range patterns {
		top, _ := treeOf(pattern, dir)
		inModule, before := false, len(expanded)
		for _, p := range workspace {
			switch {
			case p.Path == "":
			case within(top, p.Root):
				inModule = true
			case covers(pattern, dir, p.Root):
				expanded = append(expanded, filepath.Join(p.Root, "..."))
			}
		}
		if inModule || len(expanded) == before {
			expanded = append(expanded, pattern)
		}
	}
	return expanded
}

func isFolderPattern(pattern string) bool {
	return build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
}

// treeOf returns the absolute folder of a pattern like ./store/...
func treeOf(pattern, dir string) (string, bool) {
	top, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	if !ok || !isFolderPattern(pattern) {
		return "", false
	}
	return inDir(dir, []string{filepath.Clean(top)})[0], true
}

func covers(pattern, dir, folder string) bool {
	top, ok := treeOf(pattern, dir)
	return ok && within(folder, top)
}

func within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// inDir joins the lists, and resolves each relative name in dir.
func inDir(dir string, lists ...[]string) []string {
	paths := slices.Concat(lists...)
	for i, name := range paths {
		if !filepath.IsAbs(name) {
			paths[i] = filepath.Join(dir, name)
		}
	}
	return paths
}
