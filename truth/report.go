package main

import (
	"fmt"
	"strings"

	"github.com/racevet/racevet/truth/program"
	"github.com/racevet/racevet/truth/prove"
)

// outcome is how the two verdicts on a program compare.
type outcome string

const (
	found      outcome = "found"
	cleared    outcome = "cleared"
	missed     outcome = "missed"
	falseAlarm outcome = "false alarm"
	unproved   outcome = "unproved"
)

type result struct {
	program  program.Program
	proof    prove.Proof
	findings []string
}

func (r result) outcome() outcome {
	races, reported := r.proof.Witness != "", len(r.findings) > 0
	switch {
	case r.proof.Failure != "":
		return unproved
	case races && reported:
		return found
	case races:
		return missed
	case reported:
		return falseAlarm
	}
	return cleared
}

func (r result) agrees() bool { return r.outcome() == found || r.outcome() == cleared }

func (r result) headline() string {
	return fmt.Sprintf("%s %s: %s", r.program.Name, r.outcome(), r.program.Design)
}

// String gives the evidence of both sides.
func (r result) String() string {
	return strings.Join(append([]string{r.headline(), r.proof.Witness + r.proof.Failure}, r.findings...), "\n") + "\n"
}

// summarize lists the disagreements and the totals. A program without a proof counts as a disagreement.
func summarize(results []result) (text string, percent float64) {
	var out strings.Builder
	counts, orders := map[outcome]int{}, 0
	for _, r := range results {
		counts[r.outcome()]++
		orders += r.proof.Orders
		if !r.agrees() {
			fmt.Fprintln(&out, r.headline())
		}
	}
	agreed := counts[found] + counts[cleared]
	percent = 100 * float64(agreed) / float64(len(results))
	fmt.Fprintf(&out, "%d of %d verdicts agree (%.1f%%), after %d orders", agreed, len(results), percent, orders)
	for _, o := range []outcome{found, cleared, missed, falseAlarm, unproved} {
		fmt.Fprintf(&out, "; %s: %d", o, counts[o])
	}
	return out.String(), percent
}
