package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// graph is the imports among a workspace's packages.
type graph struct {
	packages map[string]*header
	roots    map[string]bool
	// rootsAbove lists the roots that reach each package, its owner first.
	rootsAbove map[string][]string
}

func newGraph(all map[string]*header, broken []string) *graph {
	g := &graph{packages: maps.Clone(all), roots: map[string]bool{}, rootsAbove: map[string][]string{}}
	maps.DeleteFunc(g.packages, func(_ string, h *header) bool { return h.Name == "" })
	for _, pkgPath := range broken {
		delete(g.packages, pkgPath)
	}
	g.spreadTestImports()
	g.findRoots()
	g.rankRoots()
	return g
}

func (g *graph) knows(pkgPath string) bool { return g.packages[pkgPath] != nil }

// spreadTestImports counts a test library that a package imports through test support as its own. It stops at
// packages that are not named for tests: a library may import a test hook, and must not go unanalyzed for that.
func (g *graph) spreadTestImports() {
	bringsTests := func(pkgPath string) bool {
		h := g.packages[pkgPath]
		return h != nil && h.ImportsTests && h.surelySupportsTests()
	}
	for spreading := true; spreading; {
		spreading = false
		for pkgPath, h := range g.packages {
			if !h.ImportsTests && h.isNamedForTests() && slices.ContainsFunc(h.Imports, bringsTests) {
				marked := *h // Other graphs share h.
				marked.ImportsTests = true
				g.packages[pkgPath], spreading = &marked, true
			}
		}
	}
}

// findRoots lets only real code hide a package from being a root: if just test support imports it, it is one.
func (g *graph) findRoots() {
	inUse := map[string]bool{}
	for pkgPath, h := range g.packages {
		if !h.maySupportTests() {
			g.reach(pkgPath, inUse)
		}
	}
	importedByAny, importedByUsed := map[string]bool{}, map[string]bool{}
	for pkgPath, h := range g.packages {
		for _, imported := range h.Imports {
			importedByAny[imported] = true
			importedByUsed[imported] = importedByUsed[imported] || inUse[pkgPath]
		}
	}
	for pkgPath, h := range g.packages {
		switch {
		case h.Name == "main":
			g.roots[pkgPath] = true
		case inUse[pkgPath]:
			g.roots[pkgPath] = !importedByUsed[pkgPath]
		default:
			// A library may import testing too, and must not go unanalyzed for that.
			g.roots[pkgPath] = !h.surelySupportsTests() && !importedByAny[pkgPath]
		}
	}
	// What only test support imports has no root above it yet, unless it is test support itself.
	reached := map[string]bool{}
	for pkgPath, isRoot := range g.roots {
		if isRoot {
			g.reach(pkgPath, reached)
		}
	}
	for pkgPath, h := range g.packages {
		if !reached[pkgPath] && !h.surelySupportsTests() {
			g.roots[pkgPath] = true
		}
	}
}

func (g *graph) rankRoots() {
	programs := map[string]map[string]bool{}
	for pkgPath, isRoot := range g.roots {
		if isRoot {
			programs[pkgPath] = map[string]bool{}
			g.reach(pkgPath, programs[pkgPath])
		}
	}
	ranked := slices.SortedFunc(maps.Keys(programs), func(a, b string) int {
		return cmp.Or(
			cmp.Compare(g.packages[a].rank(), g.packages[b].rank()),
			cmp.Compare(len(programs[b]), len(programs[a])),
			strings.Compare(a, b))
	})
	for _, root := range ranked {
		for pkgPath := range programs[root] {
			g.rootsAbove[pkgPath] = append(g.rootsAbove[pkgPath], root)
		}
	}
}

// reach adds pkgPath and all beneath it to seen.
func (g *graph) reach(pkgPath string, seen map[string]bool) {
	if seen[pkgPath] || !g.knows(pkgPath) {
		return
	}
	seen[pkgPath] = true
	for _, imported := range g.packages[pkgPath].Imports {
		g.reach(imported, seen)
	}
}

func (h *header) rank() int {
	switch {
	case h.Name == "main":
		return 0
	case h.maySupportTests():
		return 2
	}
	return 1
}

func (h *header) isMock() bool {
	name := strings.TrimSuffix(h.Name, "s")
	return strings.HasPrefix(name, "mock") || strings.HasSuffix(name, "mock") || strings.HasSuffix(name, "fake")
}

func (h *header) maySupportTests() bool { return h.Name != "main" && (h.ImportsTests || h.isMock()) }

func (h *header) surelySupportsTests() bool {
	return h.isMock() || h.Harness || h.ImportsTests && h.isNamedForTests()
}

func (h *header) isNamedForTests() bool {
	return h.InTestFolder || strings.HasPrefix(h.Name, "test") || strings.HasSuffix(h.Name, "test")
}
