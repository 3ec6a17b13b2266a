package driver

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/lower"
)

// Commands that share a store are judged as one program. The first of them leads: it is settled after the others,
// its key covers their code, and its entry holds the program's findings. The others only have their own code lowered.

// joinCommands gives each such command its group.
func (a *attempt) joinCommands() {
	for _, n := range a.nodes {
		if !n.followed() || n.imported {
			continue
		}
		var group []*node
		for _, path := range n.project.Together(n.ImportPath) {
			// To import a command is an error, and here would make the two wait for each other.
			if member := a.byPath[path]; member != nil && member.followed() && !member.imported {
				group = append(group, member)
			}
		}
		if len(group) > 1 {
			n.group = group
		}
	}
}

// isLed reports whether another command's entry holds the findings of this one's program.
func (n *node) isLed() bool { return len(n.group) > 0 && n.group[0] != n }

// led lists the other commands of the group that n leads.
func (n *node) led() []*node {
	if len(n.group) == 0 || n.isLed() {
		return nil
	}
	return n.group[1:]
}

// program gives the code of the program that the package is to judge, and its roots. There are none for most packages.
func (p *passes) program() (code []flow.Blob, roots []string, err error) {
	result, err := p.run(lower.Analyzer)
	if err != nil {
		return nil, nil, err
	}
	n, own := p.node, result.(*lower.Result).Fact
	if own == nil || n.isLed() || !n.project.IsRoot(n.ImportPath) {
		return nil, nil, nil
	}
	all, roots := &flow.Fact{Own: own.Own, Imports: slices.Clone(own.Imports)}, []string{n.ImportPath}
	for _, member := range n.led() {
		fact, err := member.fact()
		if err != nil {
			return nil, nil, err
		}
		if fact != nil {
			all.Imports, roots = append(all.Imports, fact), append(roots, member.ImportPath)
		}
	}
	return all.Blobs(), roots, nil
}
