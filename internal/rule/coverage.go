package rule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
)

// unjudged stands for a rule's name where go vet or golangci-lint reports that too little was judged.
const unjudged = "unjudged"

// Coverage counts store calls by what became of them.
type Coverage struct {
	Judged, SetUp, Dead int
	Unjudged            []finding.StoreCall
}

// CoverageOf counts calls, of which there is one at each position.
func CoverageOf(calls []finding.StoreCall) Coverage {
	var c Coverage
	for _, call := range calls {
		switch call.Status {
		case finding.Judged:
			c.Judged++
		case finding.SetUp:
			c.SetUp++
		case finding.Dead:
			c.Dead++
		case finding.Unjudged:
			c.Unjudged = append(c.Unjudged, call)
		}
	}
	return c
}

// Live is the number of calls that can run.
func (c Coverage) Live() int { return c.Judged + c.SetUp + len(c.Unjudged) }

// percent is the share of the live calls that is unjudged, rounded up.
func (c Coverage) percent() int {
	if c.Live() == 0 {
		return 0
	}
	return (100*len(c.Unjudged) + c.Live() - 1) / c.Live()
}

// Summary says how many calls are unjudged.
func (c Coverage) Summary() string {
	return fmt.Sprintf("%d of %d live store calls not judged (%d%%)", len(c.Unjudged), c.Live(), c.percent())
}

var waysOut = map[finding.Cause]string{
	finding.UnknownLibrary: "list the library under follow, or declare its functions",
	finding.UnreadText:     "build the text from constants",
	finding.Unreached:      "declare what calls the code as a listener, or list it under follow",
	finding.OverBudget:     "split the entries that lead there",
}

// Gap names the commonest cause and the ways out, if more than limit percent of the live calls are unjudged.
// Otherwise it is empty.
func (c Coverage) Gap(limit int) string {
	if c.percent() <= limit {
		return ""
	}
	cause := commonest(c.Unjudged, func(call finding.StoreCall) finding.Cause { return call.Cause })
	ofCause := slices.DeleteFunc(slices.Clone(c.Unjudged), func(call finding.StoreCall) bool { return call.Cause != cause })
	why := cause.String()
	if detail := commonest(ofCause, func(call finding.StoreCall) string { return call.Detail }); detail != "" {
		why += " (" + detail + ")"
	}
	return fmt.Sprintf("%s; commonest cause: %s; racevet -blind lists them; %s; or accept the gap with max-unjudged: %d in .racevet.yaml",
		c.Summary(), why, waysOut[cause], c.percent())
}

// commonest returns the key that most calls have; of several, the least.
func commonest[K cmp.Ordered](calls []finding.StoreCall, key func(finding.StoreCall) K) K {
	counts := map[K]int{}
	for _, call := range calls {
		counts[key(call)]++
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b K) int { return cmp.Compare(counts[a], counts[b]) })
}

// NoProgram says that the project has no program to judge, and the ways out. It is empty if it has one, or accepts that.
func NoProgram(p *project.Project) string {
	why := p.NoProgram()
	if why == "" || p.Config.MaxUnjudged == 100 {
		return ""
	}
	return "no program was judged: " + why + "; or accept the gap with max-unjudged: 100 in .racevet.yaml"
}

// programGap is Gap for a driver that sees only the program of one root. It must not fail a module that the command
// passes, so it gives the other programs the benefit of the doubt: they may reach what this one does not, as when
// a small tool links a large store package, and they may judge many calls of their own.
func programGap(p *project.Project, root string, calls []finding.StoreCall) string {
	limit := p.Config.MaxUnjudged
	atBest := slices.Clone(calls)
	for i, call := range atBest {
		if othersMayJudge(p, root, call) {
			atBest[i].Status = finding.Judged
		}
	}
	best := CoverageOf(atBest)
	if best.percent() <= limit {
		return ""
	}
	best.Judged += p.StoreCallsOutside(root, 100*len(best.Unjudged))
	if best.percent() <= limit {
		return ""
	}
	return CoverageOf(calls).Gap(limit)
}

// othersMayJudge reports whether another program may judge a call that the root's does not.
// Text that the largest program cannot read is taken to be unread in all.
func othersMayJudge(p *project.Project, root string, call finding.StoreCall) bool {
	roots := p.Roots(call.Pos.Package)
	if len(roots) == 0 {
		roots = p.AllRoots() // Any of them may import a followed dependency.
	}
	if len(roots) <= 1 || call.Cause == finding.UnknownLibrary {
		return false
	}
	return call.Cause != finding.UnreadText || roots[0] != root
}
