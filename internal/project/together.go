package project

import (
	"maps"
	"slices"
)

// Together lists, sorted, the commands that may share a store with a root, itself included: a worker's write is the
// API's rival. Those are the main packages of its module that use a store and have followed code in common,
// directly or through a third. It is empty if there is no other.
func (p *Project) Together(root string) []string { return p.groups()[root] }

func (p *Project) findGroups() map[string][]string {
	graph := p.workspace.graph()
	groups := map[string][]string{}
	firstUser := map[string]string{}
	for _, root := range graph.allRoots() {
		if module, _ := moduleAmong(p.workspace.modules, root); module != p.Module || !graph.packages[root].DeclaresMain {
			continue
		}
		code, usesStore := p.codeOf(root)
		if !usesStore {
			continue
		}
		members := map[string]bool{root: true}
		for pkgPath := range code {
			if firstUser[pkgPath] == "" {
				firstUser[pkgPath] = root
			}
			for _, member := range groups[firstUser[pkgPath]] {
				members[member] = true
			}
		}
		group := slices.Sorted(maps.Keys(members))
		for _, member := range group {
			groups[member] = group
		}
	}
	maps.DeleteFunc(groups, func(_ string, group []string) bool { return len(group) == 1 })
	return groups
}

// codeOf returns the followed packages of a root's program, as far as the workspace shows them, and whether any
// may call a store. A followed dependency may, for its own imports are not known here.
func (p *Project) codeOf(root string) (code map[string]bool, usesStore bool) {
	packages := p.workspace.graph().packages
	code = map[string]bool{}
	for pkgPath := range reach(packages, root) {
		code[pkgPath], usesStore = true, usesStore || packages[pkgPath].ImportsStore
		for _, imported := range packages[pkgPath].AllImports {
			if !p.workspace.graph().knows(imported) && p.isFollowedDependency(imported) && !p.Borrows(imported) {
				code[imported], usesStore = true, true
			}
		}
	}
	return code, usesStore
}
