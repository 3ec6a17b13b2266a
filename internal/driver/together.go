package driver

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/engine"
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

// engineFor returns the function that runs the engine for a package.
func engineFor(n *node) func(*analysis.Pass) (any, error) {
	switch {
	case len(n.group) == 0:
		return engine.Analyzer.Run
	case n.isLed():
		return func(*analysis.Pass) (any, error) { return (*engine.Program)(nil), nil }
	}
	return func(pass *analysis.Pass) (any, error) {
		own := pass.ResultOf[lower.Analyzer].(*lower.Result).Fact
		all, roots := &flow.Fact{Own: own.Own, Imports: slices.Clone(own.Imports)}, []string{n.ImportPath}
		for _, member := range n.led() {
			fact, err := member.fact()
			if err != nil {
				return nil, err
			}
			if fact != nil {
				all.Imports, roots = append(all.Imports, fact), append(roots, member.ImportPath)
			}
		}
		return engine.Analyze(n.project, all.Blobs(), roots)
	}
}
