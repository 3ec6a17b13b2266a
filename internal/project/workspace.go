package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
)

// Module is a module on disk.
type Module struct {
	// Path is the module path, and Root the absolute folder of its go.mod.
	Path, Root string
}

func (m Module) isStandard() bool {
	return m.Path == "std" && isDir(filepath.Join(m.Root, "runtime")) ||
		m.Path == "cmd" && isDir(filepath.Join(m.Root, "..", "runtime"))
}

// importPath returns the import path of a folder within the module.
func (m Module) importPath(dir string) string {
	rel := strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(dir, m.Root)), "/")
	if m.Path == "std" {
		return rel
	}
	return path.Join(m.Path, rel)
}

// enclosingModule returns the module that holds dir. Outside of any, it is one without a path at dir.
func enclosingModule(dir string) (Module, error) {
	goMod := findUp(dir, "go.mod")
	if goMod == "" {
		return Module{Root: dir}, nil
	}
	return readModule(filepath.Dir(goMod))
}

func readModule(root string) (Module, error) {
	data, err := os.ReadFile(filepath.Join(root, "go.mod"))
	return Module{Path: modfile.ModulePath(data), Root: root}, err
}

func findUp(dir, name string) string {
	for {
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return file
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// workspace is the modules of a go.work, or one module on its own.
type workspace struct {
	// root is the folder of go.work, or else of the module.
	root              string
	modules, replaced []Module
	survey            func() (*survey, error)
	graph             func() *graph

	// direct lists the modules that these require, and not only for another's sake.
	direct       []string
	layers       memo[layer]
	storeModules memo[bool]
}

func (f *Finder) workspaceOf(module Module, home string) (*workspace, error) {
	modules, work, err := workspaceModules(module, home)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintf("%q", modules)
	return f.workspaces.get(key, func() (*workspace, error) {
		w := &workspace{root: module.Root, modules: modules}
		if work != nil {
			w.root = work.dir
		}
		if w.replaced, err = replacedModules(modules, work); err != nil {
			return nil, err
		}
		if w.direct, err = directModules(modules); err != nil {
			return nil, err
		}
		w.survey = sync.OnceValues(func() (*survey, error) { return sharedSurvey(w, key, f.overrides) })
		w.graph = sync.OnceValue(func() *graph {
			found, err := w.survey()
			if err != nil {
				found = &survey{} // Prepare reports it.
			}
			return newGraph(found.Packages, f.broken)
		})
		return w, nil
	})
}

// workFile is a go.work.
type workFile struct {
	*modfile.WorkFile
	dir string
}

// workspaceModules lists the modules that are scanned together with this one, and the go.work that says so, if any.
// Std and cmd need no scan.
func workspaceModules(module Module, home string) ([]Module, *workFile, error) {
	if module.isStandard() {
		return nil, nil, nil
	}
	var alone []Module
	if module.Path != "" {
		alone = []Module{module}
	}
	goWork := os.Getenv("GOWORK")
	if goWork == "" || goWork == "auto" {
		goWork = cmp.Or(findUp(home, "go.work"), findUp(module.Root, "go.work"))
	}
	if goWork == "" || goWork == "off" {
		return alone, nil, nil
	}
	modules, work, err := usedModules(goWork)
	if err == nil && module.Path != "" && !slices.Contains(modules, module) {
		return alone, nil, nil
	}
	return modules, work, err
}

func usedModules(goWork string) ([]Module, *workFile, error) {
	data, err := os.ReadFile(goWork)
	if err != nil {
		return nil, nil, err
	}
	work := &workFile{dir: filepath.Dir(goWork)}
	if work.WorkFile, err = modfile.ParseWork(goWork, data, nil); err != nil {
		return nil, nil, err
	}
	var modules []Module
	for _, use := range work.Use {
		module, err := readModule(absIn(work.dir, use.Path))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil, fmt.Errorf("%s uses %s, which has no go.mod", goWork, use.Path)
		} else if err != nil {
			return nil, nil, err
		}
		modules = append(modules, module)
	}
	return modules, work, nil
}

// dir returns the folder that the workspace's modules give to an import path.
func (w *workspace) dir(pkgPath string) (string, bool) { return dirAmong(w.modules, pkgPath) }

func dirAmong(modules []Module, pkgPath string) (string, bool) {
	module, ok := moduleAmong(modules, pkgPath)
	if !ok {
		return "", false
	}
	return filepath.Join(module.Root, filepath.FromSlash(pkgPath[len(module.Path):])), true
}

// moduleAmong returns the module with the longest path that holds an import path.
func moduleAmong(modules []Module, pkgPath string) (best Module, ok bool) {
	for _, module := range modules {
		if len(module.Path) > len(best.Path) && within(pkgPath, module.Path) {
			best = module
		}
	}
	return best, best.Path != ""
}
