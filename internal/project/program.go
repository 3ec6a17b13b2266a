package project

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// NoProgram says why the workspace has no program to judge, with the way out. It is empty if there is one.
// A library is a program, unless it only seems to be one because the build leaves out every main function.
func (p *Project) NoProgram() string {
	packages := p.surveyed()
	if hasCommand(packages) {
		return ""
	}
	for _, pkgPath := range slices.Sorted(maps.Keys(packages)) {
		name := packages[pkgPath].UnbuiltMain
		if file := filepath.Join(p.Dir(pkgPath), name); name != "" && !p.Config.Excludes(file) {
			return fmt.Sprintf("build constraints leave out %s; set the -tags or GOOS that it is built with, or exclude it", p.rel(file))
		}
	}
	if len(p.AllRoots()) == 0 && len(p.workspace.graph().helpers) > 0 {
		return "every package only supports tests; run racevet in the module that they test"
	}
	return ""
}

// FirstPackage names the one package that reports what concerns the whole workspace.
func (p *Project) FirstPackage() string { return p.workspace.graph().first }

func (p *Project) surveyed() map[string]*header {
	found, err := p.workspace.survey()
	if err != nil {
		return nil // Prepare reports it.
	}
	return found.Packages
}

var exportedCall = regexp.MustCompile(`\.\s*\p{Lu}\w*\(`)

// StoreCallsOutside estimates, from above, how many store calls the other programs of the workspace add to that of
// a root. It counts every call of an exported name in those of their packages that import a store library,
// and stops once it has enough.
func (p *Project) StoreCallsOutside(root string, enough int) int {
	count := 0
	for pkgPath, h := range p.workspace.graph().packages {
		roots := p.Roots(pkgPath)
		if !h.ImportsStore || len(roots) == 0 || slices.Contains(roots, root) {
			continue
		}
		entries, _ := os.ReadDir(p.Dir(pkgPath)) // What cannot be read fails the run of its own package.
		for _, entry := range slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !isGoFile(e) || isTestFile(e) }) {
			source, _ := os.ReadFile(filepath.Join(p.Dir(pkgPath), entry.Name()))
			if count += len(exportedCall.FindAllIndex(source, -1)); count >= enough {
				return enough
			}
		}
	}
	return count
}
