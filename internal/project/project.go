// Package project knows what surrounds a package: its module and workspace, the configuration,
// the .sql files, and which packages are the roots of programs.
package project

import (
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/schema"
)

// Project is one module with its settings. It is safe for concurrent use.
type Project struct {
	// Module is the project's module. Its Path is empty outside of any module.
	Module
	// Standard is set for std and cmd, where every package is its own root and follows no import.
	Standard bool
	// Config holds the settings, with the overrides applied.
	Config *config.Config

	overrides Overrides
	workspace *workspace
	sqlFiles  func() ([]schema.File, error)
	groups    func() map[string][]string
	// dependencyDirs maps the import paths of followed dependencies to their folders.
	dependencyDirs sync.Map
}

// Follows reports whether the code of the pass's package is analyzed, as opposed to known through the catalog alone.
func (p *Project) Follows(pass *analysis.Pass) bool { return p.FollowsUnit(unitOf(pass)) }

// FollowsUnit is Follows for a package that has not been parsed.
func (p *Project) FollowsUnit(unit Unit) bool {
	switch {
	case unit.isTest():
		return false
	case p.Standard:
		return p.overrides.Standard
	case unit.isDependency():
		replaced := p.Replaces(unit.ModulePath) && catalog.LibraryOf(unit.Path) == nil
		return p.Config.Follows(unit.ModulePath) || replaced || p.workspace.isWorthBorrowing(unit)
	}
	return true
}

// IsRoot reports whether the package is the top of a program: a main package, or one that no production
// code of its module or workspace imports. A test helper is not.
func (p *Project) IsRoot(pkgPath string) bool {
	if p.Standard {
		return true
	}
	graph := p.workspace.graph()
	if graph.knows(pkgPath) {
		return graph.roots[pkgPath]
	}
	return !p.isFollowedDependency(pkgPath)
}

func (p *Project) isFollowedDependency(pkgPath string) bool {
	if _, replaced := p.workspace.replacedDir(pkgPath); replaced && !p.workspace.graph().knows(pkgPath) {
		return true
	}
	dir, local := p.workspace.dir(pkgPath)
	return p.Borrows(pkgPath) || (p.Config.Follows(pkgPath) && (!local || !isDir(dir)))
}

// SupportsTests reports whether the package is a test helper: one that tests use, and production code does not import.
func (p *Project) SupportsTests(pkgPath string) bool { return p.workspace.graph().helpers[pkgPath] }

// Roots lists the roots that are pkgPath or import it, directly or not. The first one owns it.
func (p *Project) Roots(pkgPath string) []string {
	if p.Standard {
		return []string{pkgPath}
	}
	return p.workspace.graph().rootsAbove[pkgPath]
}

// AllRoots lists the roots of the workspace, sorted.
func (p *Project) AllRoots() []string { return p.workspace.graph().allRoots() }

// Owns is true for exactly one of the roots above a package of the workspace, so that work which does not depend on
// the root is done once. Main packages come first, then larger programs. Every root owns a followed dependency.
func (p *Project) Owns(root, pkgPath string) bool {
	roots := p.Roots(pkgPath)
	return len(roots) == 0 || roots[0] == root || !p.workspace.graph().knows(root)
}

// Dir returns the absolute folder of a followed package, or "" if there is no such package.
func (p *Project) Dir(pkgPath string) string {
	if p.Standard {
		return filepath.Join(p.Root, filepath.FromSlash(strings.TrimPrefix(pkgPath, p.Path+"/")))
	}
	if !p.isFollowedDependency(pkgPath) {
		dir, _ := p.workspace.dir(pkgPath)
		return dir
	}
	if dir, ok := p.workspace.replacedDir(pkgPath); ok && !p.workspace.isVendored(pkgPath) {
		return dir
	}
	if known, ok := p.dependencyDirs.Load(pkgPath); ok {
		return known.(string)
	}
	list := exec.Command("go", "list", "-e", "-find", "-f={{.Dir}}", "--", pkgPath)
	list.Dir = p.Root
	out, err := list.Output()
	if err != nil {
		return ""
	}
	dir := strings.TrimSpace(string(out))
	p.dependencyDirs.Store(pkgPath, dir)
	return dir
}

// RelDir returns the folder of a package as a slash path relative to Root, the form that schema.File uses.
// It is "." for a package outside of the workspace and of the modules that it replaces.
func (p *Project) RelDir(pkgPath string) string {
	dir, local := p.workspace.replacedDir(pkgPath)
	if !local {
		dir, local = p.workspace.dir(pkgPath)
	}
	if !local {
		return "."
	}
	return p.rel(dir)
}

func (p *Project) rel(path string) string {
	rel, err := filepath.Rel(p.Root, path)
	if err != nil {
		rel = path // on another volume
	}
	return filepath.ToSlash(rel)
}

// SQLFiles returns the .sql files of the workspace and of the configured schemas, sorted by path.
// For has already reported any failure to read them.
func (p *Project) SQLFiles() []schema.File {
	files, _ := p.sqlFiles()
	return files
}

// NestedModules lists the folders beneath the workspace's modules that hold a module outside of the workspace.
func (p *Project) NestedModules() []string {
	found, err := p.workspace.survey()
	if err != nil {
		return nil
	}
	return found.NestedModules
}

// Prepare reads what the analysis of a followed package needs, so that the other methods cannot fail.
func (p *Project) Prepare(pkgPath string) error {
	if _, err := p.workspace.survey(); err != nil || !p.IsRoot(pkgPath) {
		return err
	}
	_, err := p.sqlFiles()
	return err
}
