package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/racevet/racevet/internal/catalog"
)

// replacedModules lists, by path, the dependencies that a replace directive takes from a folder. They are the user's
// own code, and so are followed. A fork of a library in the catalog is left out: the catalog knows it better.
// The work file is nil outside of a workspace.
func replacedModules(modules []Module, work *workFile) ([]Module, error) {
	required, folders := map[string][]string{}, map[string]string{}
	apply := func(dir string, directives []*modfile.Replace) {
		for _, r := range directives {
			versions := required[r.Old.Path]
			switch {
			case r.Old.Version != "" && !slices.Contains(versions, r.Old.Version):
			case r.New.Version != "":
				delete(folders, r.Old.Path) // go.work overrules go.mod
			case len(versions) > 0:
				folders[r.Old.Path] = absIn(dir, r.New.Path)
			}
		}
	}
	for _, module := range modules {
		file, err := parseGoMod(module)
		if err != nil {
			return nil, err
		}
		for _, r := range file.Require {
			required[r.Mod.Path] = append(required[r.Mod.Path], r.Mod.Version)
		}
		apply(module.Root, file.Replace)
	}
	if work != nil {
		apply(work.dir, work.Replace)
	}
	for _, module := range modules {
		delete(folders, module.Path)
	}
	var replaced []Module
	for _, path := range slices.Sorted(maps.Keys(folders)) {
		if catalog.LibraryOf(path) == nil {
			replaced = append(replaced, Module{Path: path, Root: folders[path]})
		}
	}
	return replaced, nil
}

func parseGoMod(module Module) (*modfile.File, error) {
	goMod := filepath.Join(module.Root, "go.mod")
	data, err := os.ReadFile(goMod)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(goMod, data, nil)
}

// absIn resolves a path that a file in dir gives.
func absIn(dir, path string) string {
	if path = filepath.Clean(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// Replaced lists the dependencies that are followed because a replace directive takes them from a folder.
func (p *Project) Replaced() []Module { return p.workspace.replaced }

// Replaces reports whether a module is one of Replaced.
func (p *Project) Replaces(modulePath string) bool {
	return slices.ContainsFunc(p.workspace.replaced, func(m Module) bool { return m.Path == modulePath })
}

// replacedDir returns the folder of a package of a replaced module.
func (w *workspace) replacedDir(pkgPath string) (string, bool) {
	dir, ok := dirAmong(w.replaced, pkgPath)
	return dir, ok && isDir(dir)
}

// isVendored reports whether the workspace holds a copy of the package, which the go command may prefer.
func (w *workspace) isVendored(pkgPath string) bool {
	return isDir(filepath.Join(w.root, "vendor", filepath.FromSlash(pkgPath)))
}
