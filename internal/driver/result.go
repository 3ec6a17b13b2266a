package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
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

func (a *attempt) needsRealCgo() bool {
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
	}
	isNamed := func(pkgPath string) bool { return a.listing.named[pkgPath] }
	// This order decides which root's wording of a finding is kept, and a subset must keep the same.
	byPath := slices.SortedFunc(slices.Values(a.nodes), func(m, n *node) int { return strings.Compare(m.ImportPath, n.ImportPath) })
	for _, n := range byPath {
		result.Dirs[n.ImportPath] = n.Dir
		if reason := whyNotAnalyzed(n, isNamed(n.ImportPath)); reason != "" {
			result.Failures = append(result.Failures, Failure{n.ImportPath, reason})
		} else if n.followed() && isNamed(n.ImportPath) {
			result.Packages = append(result.Packages, n.ImportPath)
			result.Notes[n.ImportPath] = &n.entry.Notes
		}
		if n.followed() {
			join(&result.Result, &n.entry.Found, isNamed)
		}
	}
	normalize(&result.Result)
	return result, nil
}

func whyNotAnalyzed(n *node, named bool) string {
	switch {
	case n.failure != nil:
		return n.failure.reason
	case n.followed() || !named:
		return ""
	case n.Error != nil:
		return n.problem()
	case n.hasCode() && n.Module != nil:
		return fmt.Sprintf("it belongs to the dependency %s; run racevet there, or list it under follow in .racevet.yaml", n.Module.Path)
	}
	return "" // It holds nothing but tests.
}

// join appends what from holds for the packages to keep.
func join(into, from *rule.Result, keep func(pkgPath string) bool) {
	findingAt := func(f finding.Finding) finding.Pos { return f.Pos }
	into.Findings = appendKept(into.Findings, from.Findings, findingAt, keep)
	into.Silenced = appendKept(into.Silenced, from.Silenced, findingAt, keep)
	into.Accepted = appendKept(into.Accepted, from.Accepted, findingAt, keep)
	into.Skipped = appendKept(into.Skipped, from.Skipped, func(s finding.Skip) finding.Pos { return s.Pos }, keep)
	into.Blind = appendKept(into.Blind, from.Blind, func(b finding.Blind) finding.Pos { return b.Pos }, keep)
	into.Ignores = appendKept(into.Ignores, from.Ignores, func(i suppress.Ignore) finding.Pos { return i.Pos }, keep)
	into.StoreCalls += from.StoreCalls
}

// appendKept also keeps what belongs to no package, such as a skip of a whole program.
func appendKept[T any](into, from []T, at func(T) finding.Pos, keep func(pkgPath string) bool) []T {
	for _, item := range from {
		if pkgPath := at(item).Package; pkgPath == "" || keep(pkgPath) {
			into = append(into, item)
		}
	}
	return into
}

// normalize sorts each list by position and merges its duplicates.
func normalize(r *rule.Result) {
	r.Findings, r.Silenced, r.Accepted = mergeFindings(r.Findings), mergeFindings(r.Silenced), mergeFindings(r.Accepted)
	r.Skipped = sortedSet(r.Skipped, func(a, b finding.Skip) int {
		return cmp.Or(a.Pos.Compare(b.Pos), strings.Compare(a.Func, b.Func), strings.Compare(a.Reason, b.Reason))
	})
	r.Blind = sortedSet(r.Blind, func(a, b finding.Blind) int { return a.Pos.Compare(b.Pos) })
	r.Ignores = sortedSet(r.Ignores, func(a, b suppress.Ignore) int { return a.Pos.Compare(b.Pos) })
}

func sortedSet[T any](items []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}

func mergeFindings(findings []finding.Finding) []finding.Finding {
	compare := func(a, b finding.Finding) int { return cmp.Or(a.Pos.Compare(b.Pos), strings.Compare(a.Rule, b.Rule)) }
	slices.SortStableFunc(findings, compare)
	var merged []finding.Finding
	for _, f := range findings {
		if len(merged) == 0 || compare(merged[len(merged)-1], f) != 0 {
			merged = append(merged, f)
			continue
		}
		first := &merged[len(merged)-1]
		first.Paths = sortedSet(slices.Concat(first.Paths, f.Paths), strings.Compare)
	}
	return merged
}
