package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// survey is what one walk over a workspace finds.
type survey struct {
	Packages map[string]*header
	// SQLFiles and NestedModules hold absolute paths.
	SQLFiles, NestedModules []string
}

type surveyor struct {
	survey
	workspace *workspace
	overrides Overrides
}

func takeSurvey(w *workspace, overrides Overrides) (*survey, error) {
	s := &surveyor{survey{Packages: map[string]*header{}}, w, overrides}
	for _, module := range w.modules {
		ignored, err := ignoreDirectives(module)
		if err != nil {
			return nil, err
		}
		if err := s.walk(module, module.Root, ignored, true); err != nil {
			return nil, err
		}
	}
	for _, module := range w.replaced {
		// The migrations of a replaced module describe the store that its code uses.
		if err := s.walk(module, module.Root, nil, false); err != nil && isDir(module.Root) {
			return nil, err
		}
	}
	s.addHiddenImports()
	return &s.survey, nil
}

// walk visits dir and all beneath it. Its packages count only if ./... would match them.
func (s *surveyor) walk(module Module, dir string, ignored []string, matched bool) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrPermission) {
		return nil // A database's volume, as a rule. If a pattern covers it, the go command complains.
	} else if err != nil {
		return err
	}
	if dir != module.Root && holdsModule(entries) {
		inWorkspace := slices.ContainsFunc(s.workspace.modules, func(m Module) bool { return m.Root == dir })
		if matched && !inWorkspace {
			s.NestedModules = append(s.NestedModules, dir)
		}
		return nil
	}
	if matched {
		s.addPackage(module, dir, entries)
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case name[0] == '.':
		case !entry.IsDir():
			s.SQLFiles = append(s.SQLFiles, schemaFilesAt(module.Root, path, entry)...)
		case name != "vendor" && name != "node_modules" && name != "testdata":
			hidden := name[0] == '_' || isIgnored(ignored, strings.TrimPrefix(path, module.Root))
			if err := s.walk(module, path, ignored, matched && !hidden); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *surveyor) addPackage(module Module, dir string, entries []fs.DirEntry) {
	if found := readHeader(dir, entries, s.workspace, s.overrides.Build); found != nil {
		s.Packages[module.importPath(dir)] = found
	}
}

// addHiddenImports adds the packages that ./... does not match, yet others import.
func (s *surveyor) addHiddenImports() {
	var queue []string
	for _, found := range s.Packages {
		queue = append(queue, found.Imports...)
	}
	for tried := map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		pkgPath := queue[0]
		if s.Packages[pkgPath] != nil || tried[pkgPath] {
			continue
		}
		tried[pkgPath] = true
		dir, _ := s.workspace.dir(pkgPath)
		module, err := enclosingModule(dir)
		if err != nil || !slices.Contains(s.workspace.modules, module) {
			continue // another module, whose path extends this one's
		}
		if entries, err := os.ReadDir(dir); err == nil {
			s.addPackage(module, dir, entries)
		}
		if found := s.Packages[pkgPath]; found != nil {
			queue = append(queue, found.Imports...)
		}
	}
}

func holdsModule(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() })
}

// ignoreDirectives returns the folders that go.mod hides from package patterns.
func ignoreDirectives(module Module) ([]string, error) {
	file, err := parseGoMod(module)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, directive := range file.Ignore {
		paths = append(paths, strings.TrimSuffix(directive.Path, "/"))
	}
	return paths, nil
}

// isIgnored matches a folder, given from the module root with a leading separator.
func isIgnored(directives []string, dir string) bool {
	dir = filepath.ToSlash(dir)
	return slices.ContainsFunc(directives, func(directive string) bool {
		if strings.HasPrefix(directive, "./") {
			return dir == directive[1:]
		}
		return strings.HasSuffix(dir, "/"+directive)
	})
}
