package project

import (
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"
)

// Unit is what a driver knows of a package before parsing it.
type Unit struct {
	Path string
	// Files are the package's Go files. They may be listed under both their real and their //line names.
	Files                     []string
	Imports                   []string
	ModulePath, ModuleVersion string
}

func (u Unit) isDependency() bool { return u.ModuleVersion != "" }

// isTest recognizes external tests, and the main package that go test writes into the build cache.
func (u Unit) isTest() bool {
	return !slices.ContainsFunc(u.Files, func(name string) bool {
		generatedMain := strings.HasSuffix(u.Path, ".test") && (filepath.Ext(name) != ".go" || filepath.Base(name) == "_testmain.go")
		return !generatedMain && !strings.HasSuffix(name, "_test.go")
	})
}

func unitOf(pass *analysis.Pass) Unit {
	unit := Unit{Path: pass.Pkg.Path()}
	if pass.Module != nil {
		unit.ModulePath, unit.ModuleVersion = pass.Module.Path, pass.Module.Version
	}
	for _, imported := range pass.Pkg.Imports() {
		unit.Imports = append(unit.Imports, imported.Path())
	}
	for _, file := range pass.Files {
		// Only its //line directive ties a file that cgo rewrote to the package's folder.
		unit.Files = append(unit.Files, pass.Fset.File(file.FileStart).Name(), pass.Fset.Position(file.Package).Filename)
	}
	unit.Files = slices.Compact(unit.Files)
	return unit
}

var (
	// bound maps a *types.Package to its *Project.
	bound         sync.Map
	processFinder atomic.Pointer[Finder]
)

// Configure sets the overrides of every project that For returns from now on, and returns their finder.
// It serves go vet and golangci-lint, which hand an analyzer nothing but its pass.
func Configure(overrides Overrides) *Finder {
	finder := NewFinder(overrides)
	processFinder.Store(finder)
	return finder
}

// Bind makes For return p for passes over pkg, until release is called.
func Bind(pkg *types.Package, p *Project) (release func()) {
	bound.Store(pkg, p)
	return func() { bound.Delete(pkg) }
}

// For returns the project of the pass's package. For a dependency, that is the project which depends on it.
func For(pass *analysis.Pass) (*Project, error) {
	if p, ok := bound.Load(pass.Pkg); ok {
		return p.(*Project), nil
	}
	if processFinder.Load() == nil {
		processFinder.CompareAndSwap(nil, NewFinder(Overrides{}))
	}
	unit := unitOf(pass)
	p, err := processFinder.Load().Find(unit)
	if err != nil || !p.FollowsUnit(unit) {
		return p, err
	}
	return p, p.Prepare(unit.Path)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
