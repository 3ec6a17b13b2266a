package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// graph is the imports among a workspace's packages.
type graph struct {
	packages       map[string]*header
	roots, helpers map[string]bool
	// rootsAbove lists the roots that reach each package, its owner first.
	rootsAbove map[string][]string
	// first is the least import path.
	first string
}

func newGraph(all map[string]*header, broken []string) *graph {
	g := &graph{packages: maps.Clone(all), helpers: findHelpers(all), roots: map[string]bool{}, rootsAbove: map[string][]string{}}
	maps.DeleteFunc(g.packages, func(pkgPath string, h *header) bool { return h.Name == "" || slices.Contains(broken, pkgPath) })
	for pkgPath := range g.packages {
		g.first = min(cmp.Or(g.first, pkgPath), pkgPath)
	}
	g.findRoots()
	g.rankRoots()
	return g
}

func (g *graph) knows(pkgPath string) bool { return g.packages[pkgPath] != nil }

// findRoots lets only production code hide a package from being a root: if just test support imports it, it is one.
func (g *graph) findRoots() {
	var production []string
	for pkgPath, h := range g.packages {
		if !g.helpers[pkgPath] && !h.maySupportTests() {
			production = append(production, pkgPath)
		}
	}
	inUse := reach(g.packages, production...)
	hidden := map[string]bool{}
	for pkgPath, h := range g.packages {
		for _, imported := range h.Imports {
			hidden[imported] = hidden[imported] || inUse[pkgPath] || (!g.helpers[pkgPath] && !inUse[imported])
		}
	}
	for pkgPath, h := range g.packages {
		g.roots[pkgPath] = h.Name == "main" || (!g.helpers[pkgPath] && !hidden[pkgPath])
	}
	// What only a helper leads to has no root above it yet.
	reached := reach(g.packages, g.allRoots()...)
	for pkgPath := range g.packages {
		if !reached[pkgPath] && !g.helpers[pkgPath] {
			g.roots[pkgPath] = true
		}
	}
}

func (g *graph) allRoots() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g.roots)), func(pkgPath string) bool { return !g.roots[pkgPath] })
}

func (g *graph) rankRoots() {
	programs := map[string]map[string]bool{}
	for _, root := range g.allRoots() {
		programs[root] = reach(g.packages, root)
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

// reach returns the given packages and all beneath them.
func reach(packages map[string]*header, from ...string) map[string]bool {
	seen := map[string]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if h := packages[queue[0]]; h != nil && h.Name != "" && !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, h.Imports...)
		}
	}
	return seen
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
