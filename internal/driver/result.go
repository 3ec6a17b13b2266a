package driver

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/suppress"
)

func (a *attempt) paths(keep func(*node) bool) []string {
	var paths []string
	for _, n := range a.nodes {
		if keep(n) {
			paths = append(paths, n.ImportPath)
		}
	}
	return paths
}

func (a *attempt) fresh() []string {
	return a.paths(func(n *node) bool { return n.fresh && n.followed() })
}

// broken lists the followed packages that do not compile, and so carry no code to a root.
func (a *attempt) broken() []string {
	return a.paths(func(n *node) bool { return n.failure != nil && !n.failure.inAnalyzer && !n.project.Standard })
}

func (a *attempt) needsNewRoots() bool { return !a.rerooted && len(a.broken()) > 0 }

// related marks the named packages, and those that import one or that one imports, directly or not.
func (a *attempt) related() map[*node]bool {
	related, beneath := map[*node]bool{}, map[*node]bool{}
	for _, n := range a.nodes {
		related[n] = a.listing.named[n.ImportPath] || slices.ContainsFunc(n.imports, func(i *node) bool { return related[i] })
	}
	for _, n := range slices.Backward(a.nodes) {
		if beneath[n] || a.listing.named[n.ImportPath] {
			for _, imported := range n.imports {
				beneath[imported], related[imported] = true, true
			}
		}
	}
	return related
}

func (a *attempt) needsRealCgo() bool {
	if a.realCgo {
		return false
	}
	// What a broken package of the user's leaves unresolved, cgo cannot cure.
	brokenBeneath := map[*node]bool{}
	for _, n := range a.nodes {
		brokenBeneath[n] = slices.ContainsFunc(n.imports, func(i *node) bool { return i.failure != nil || brokenBeneath[i] })
		if n.failure != nil && n.failure.unresolved && n.fakesCgo && !brokenBeneath[n] {
			return true
		}
	}
	return false
}

func (a *attempt) result(fresh []string) (*Result, error) {
	home, err := a.finder.Home()
	if err != nil {
		return nil, err
	}
	slices.Sort(fresh)
	result := &Result{
		Notes: map[string]*suppress.Notes{}, Dirs: map[string]string{},
		NestedModules: a.listing.nested, Project: home, Fresh: slices.Compact(fresh),
		Traced: a.paths(func(n *node) bool { return n.traced }),
	}
	// This order decides which root's wording of a finding is kept, and a subset must keep the same.
	byPath := slices.SortedFunc(slices.Values(a.nodes), func(m, n *node) int { return strings.Compare(m.ImportPath, n.ImportPath) })
	related := a.related()
	for _, n := range byPath {
		result.Dirs[n.ImportPath] = n.Dir
		named := a.listing.named[n.ImportPath]
		leadsRelated := n.failure != nil && n.failure.inAnalyzer && slices.ContainsFunc(n.led(), func(m *node) bool { return related[m] })
		if reason := whyNotAnalyzed(n, named); reason != "" && (related[n] || leadsRelated) {
			result.Failures = append(result.Failures, Failure{n.ImportPath, reason})
		} else if n.followed() && named {
			result.Packages = append(result.Packages, n.ImportPath)
			result.Notes[n.ImportPath] = &n.entry.Notes
		}
		// Under go vet, a rule that judges one package runs only where a pattern names it.
		if n.followed() && (named || !n.isReplaced()) {
			result.Add(&n.entry.Found)
		}
	}
	a.keepReported(&result.Result)
	result.Compact()
	result.Unmatched = a.unmatched(home)
	return result, nil
}

func whyNotAnalyzed(n *node, named bool) string {
	switch {
	case n.failure != nil:
		return n.failure.reason
	case !named, n.followed() && !n.project.Borrows(n.ImportPath):
		return ""
	case n.Error != nil:
		return n.problem()
	case n.hasCode() && n.Module != nil:
		return fmt.Sprintf("it belongs to the dependency %s; run racevet there, or list it under follow in .racevet.yaml", n.Module.Path)
	}
	return "" // It holds nothing but tests.
}

// namedAnd holds the named packages, and those that they import, directly or not, as far as through accepts them.
func (a *attempt) namedAnd(through func(*node) bool) map[string]bool {
	held := maps.Clone(a.listing.named)
	for _, n := range slices.Backward(a.nodes) {
		for _, imported := range n.imports {
			if held[n.ImportPath] && through(imported) {
				held[imported.ImportPath] = true
			}
		}
	}
	return held
}

// keepReported also keeps what concerns a whole program, such as a rule's crash.
func (a *attempt) keepReported(r *rule.Result) {
	reported := a.namedAnd((*node).isReplaced) // ./... cannot name a replaced module
	used := a.namedAnd((*node).followed)
	other := func(pos finding.Pos) bool { return pos.Package != "" && !reported[pos.Package] }
	for _, findings := range []*[]finding.Finding{&r.Findings, &r.Silenced, &r.Accepted} {
		*findings = finding.Narrow(*findings, func(p finding.Place) bool { return !other(p.Pos) })
	}
	r.Skipped = slices.DeleteFunc(r.Skipped, func(s finding.Skip) bool { return other(s.Pos) && !rule.IsCrash(s) })
	r.StoreCalls = slices.DeleteFunc(r.StoreCalls, func(c finding.StoreCall) bool {
		// The named code is judged only as far as the store calls are on which it relies.
		return other(c.Pos) && !used[c.Pos.Package] && !slices.ContainsFunc(c.Callers, func(pkgPath string) bool { return reported[pkgPath] })
	})
	r.Ignores = slices.DeleteFunc(r.Ignores, func(i suppress.Ignore) bool { return !a.listing.named[i.Pos.Package] })
}

// unmatched lists the declared functions that no program has. Unless every root was judged, it cannot tell.
func (a *attempt) unmatched(home *project.Project) []config.Function {
	unjudged := home.AllRoots()
	var functions []config.Function
	first := true
	for _, n := range a.nodes {
		if n.failure != nil {
			return nil
		}
		i, isRoot := slices.BinarySearch(unjudged, n.ImportPath)
		if !isRoot || !n.followed() {
			continue
		}
		unjudged = slices.Delete(unjudged, i, i+1)
		switch {
		case n.isLed(), n.project.Config.Path != home.Config.Path:
		case first:
			functions, first = slices.Clone(n.entry.Found.Unmatched), false
		default:
			functions = slices.DeleteFunc(functions, func(f config.Function) bool { return !slices.Contains(n.entry.Found.Unmatched, f) })
		}
	}
	if len(unjudged) > 0 {
		return nil
	}
	return functions
}
