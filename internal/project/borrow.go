package project

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/racevet/racevet/internal/catalog"
)

// A dependency that the catalog lacks is borrowed if it is a thin layer over a store that the catalog has: a company's
// helper module, a wrapper, a lock package. Its code is followed from its callers, and nothing is reported within it.
//
// Every driver must come to the same answer from one package alone, so the test looks at nothing above that package.
// It goes by the imports first, and reads no file of a package that has no store beneath it.

// maxBorrowed is the size in bytes past which a package is a library in its own right, whose queries cannot be read from its code.
const maxBorrowed = 128 << 10

// IsOwn reports whether a package is the user's own code, or is to be treated so.
func (p *Project) IsOwn(pkgPath string) bool {
	_, replaced := p.workspace.replacedDir(pkgPath)
	return replaced || p.Config.Follows(pkgPath) || p.workspace.graph().knows(pkgPath)
}

// Borrows reports whether a package belongs to a dependency of which at most some packages are borrowed, and none is the user's own.
func (p *Project) Borrows(pkgPath string) bool {
	required := slices.ContainsFunc(p.workspace.direct, func(module string) bool { return within(pkgPath, module) })
	if !required || p.IsOwn(pkgPath) {
		return false
	}
	dir, local := p.workspace.dir(pkgPath)
	return !local || !isDir(dir)
}

// isWorthBorrowing reports whether a dependency calls a store, itself or through another package of its module.
func (w *workspace) isWorthBorrowing(unit Unit) bool {
	if len(unit.Files) == 0 || !slices.Contains(w.direct, unit.ModulePath) || catalog.Covers(unit.Path) {
		return false
	}
	dir := filepath.Dir(unit.Files[len(unit.Files)-1])
	if slices.ContainsFunc(unit.Imports, isSharedStore) && w.thinLayer(dir).callsStore {
		return true
	}
	root := strings.TrimSuffix(dir, filepath.FromSlash(strings.TrimPrefix(unit.Path, unit.ModulePath)))
	isLayer := func(imported string) bool {
		rest, sibling := strings.CutPrefix(imported, unit.ModulePath)
		return sibling && w.requiresStore(root) && !catalog.Covers(imported) && w.thinLayer(filepath.Join(root, rest)).callsStore
	}
	return slices.ContainsFunc(unit.Imports, isLayer) && w.thinLayer(dir).thin
}

func isSharedStore(pkgPath string) bool {
	library := catalog.LibraryOf(pkgPath)
	return library != nil && library.IsShared()
}

// requiresStore reports whether the module in a folder directly requires a store's library or driver.
func (w *workspace) requiresStore(root string) bool {
	requires, _ := w.storeModules.get(root, func() (bool, error) {
		data, _ := os.ReadFile(filepath.Join(root, "go.mod"))
		file, err := modfile.ParseLax("go.mod", data, nil)
		return err == nil && slices.ContainsFunc(file.Require, func(r *modfile.Require) bool {
			return !r.Indirect && catalog.HoldsStore(r.Mod.Path)
		}), nil
	})
	return requires
}

// layer is what the files of a dependency's folder show.
type layer struct{ thin, callsStore bool }

var (
	calledName = regexp.MustCompile(`\.\s*([A-Z]\w*)[(\[]`)
	methodName = regexp.MustCompile(`(?m)^func \((?:\w+ )?\*?(\w+)\) (\w+)`)
)

func (w *workspace) thinLayer(dir string) layer {
	found, _ := w.layers.get(dir, func() (layer, error) {
		files := readIfThin(dir)
		return layer{len(files) > 0, slices.ContainsFunc(files, callsAnyOf(files)) && !isFork(files)}, nil
	})
	return found
}

// readIfThin reads the code in a folder, unless there is too much of it.
func readIfThin(dir string) (files []goFile) {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !isGoFile(entry) || isTestFile(entry) })
	var size int64
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	if size > maxBorrowed {
		return nil
	}
	for _, entry := range entries {
		if file, ok := readGoFile(dir, entry); ok {
			files = append(files, file)
		}
	}
	return files
}

// callsAnyOf gives the test of whether a file names a function by which one of the libraries that files import reaches its store.
func callsAnyOf(files []goFile) func(goFile) bool {
	libraries := map[*catalog.Library]bool{}
	for _, file := range files {
		for _, imported := range file.imports {
			if isSharedStore(imported) {
				libraries[catalog.LibraryOf(imported)] = true
			}
		}
	}
	return func(file goFile) bool {
		for library := range libraries {
			reaches := func(call [][]byte) bool { return library.Reaches(string(call[1])) }
			if slices.ContainsFunc(calledName.FindAllSubmatch(file.source, -1), reaches) {
				return true
			}
		}
		return false
	}
}

// isFork reports whether files make up a fork of a library, which the catalog knows better than its code would tell.
func isFork(files []goFile) bool {
	declared := map[[2]string]bool{}
	for _, file := range files {
		for _, method := range methodName.FindAllSubmatch(file.source, -1) {
			declared[[2]string{string(method[1]), string(method[2])}] = true
		}
	}
	return catalog.Origin(files[0].pkgName, func(receiver, method string) bool { return declared[[2]string{receiver, method}] }) != ""
}

// directModules lists the dependencies that the modules import themselves.
func directModules(modules []Module) (direct []string, err error) {
	for _, module := range modules {
		file, err := parseGoMod(module)
		if err != nil {
			return nil, err
		}
		for _, r := range file.Require {
			if !r.Indirect {
				direct = append(direct, r.Mod.Path)
			}
		}
	}
	return distinct(direct), nil
}
