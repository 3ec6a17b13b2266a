package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/render"
)

// fixRounds bounds how often -fix analyzes again, for the fixes that overlapped others.
const fixRounds = 5

func (c *command) check(ctx context.Context, patterns []string) (int, error) {
	for round := 0; ; round++ {
		o, err := c.analyze(ctx, patterns)
		if err != nil {
			return exitIncomplete, err
		}
		report, fixer, err := c.report(o)
		if err != nil {
			return exitIncomplete, err
		}
		var rewrites []rewrite
		if c.diff || c.fix && round < fixRounds {
			if rewrites, err = fixer.plan(report.Findings); err != nil {
				return exitIncomplete, err
			}
		}
		if c.diff || len(rewrites) == 0 {
			return c.conclude(o, report, rewrites)
		}
		for _, rewrite := range rewrites {
			if err := rewrite.apply(); err != nil {
				return exitIncomplete, err
			}
			c.note("fixed %s in %s", render.Count(rewrite.cured, "finding"), render.Relative(o.workDir, rewrite.path))
		}
	}
}

func (c *command) conclude(o *outcome, report *render.Report, rewrites []rewrite) (int, error) {
	c.noteGaps(o)
	status := exitClean
	switch {
	case !o.complete():
		status = exitIncomplete
	case len(report.Findings)+len(report.Remarks) > 0 && !c.blind:
		status = exitFindings
	}
	switch {
	case c.blind:
		return status, c.print(blindSpots(o, report))
	case c.diff:
		for _, rewrite := range rewrites {
			if err := rewrite.diff(c.stdout, report.RootDir); err != nil {
				return exitIncomplete, err
			}
		}
		return status, render.Plain(c.stderr, report)
	}
	return status, c.render(c.stdout, report)
}

// noteGaps names the code that the patterns seem to cover, and that was not analyzed.
func (c *command) noteGaps(o *outcome) {
	for _, failure := range o.failures() {
		c.note("%s", failure)
	}
	for _, dir := range o.NestedModules {
		c.note("%s is a module of its own and was not analyzed; run racevet there", render.Relative(o.workDir, dir))
	}
}

func (c *command) render(out *os.File, report *render.Report) error {
	switch {
	case c.format == "json":
		return render.JSON(out, report)
	case c.format == "sarif":
		return render.SARIF(out, report)
	case c.format == "github":
		return render.GitHub(out, report)
	case c.format == "terminal" || c.format == "" && isTerminal(out):
		return terminalOf(out).Write(out, report)
	}
	return render.Plain(out, report)
}

// blindSpots lists the skipped functions and the store calls that no rule could judge, then counts the calls by reason.
func blindSpots(o *outcome, report *render.Report) string {
	var out strings.Builder
	for _, skip := range o.Skipped {
		fmt.Fprintf(&out, "%s: %s\n", report.Place(skip.Pos), skip.Message())
	}
	byReason := map[string]int{}
	unjudged := slices.DeleteFunc(slices.Clone(o.StoreCalls), func(c finding.StoreCall) bool { return c.Status != finding.Unjudged })
	for _, blind := range unjudged {
		fmt.Fprintf(&out, "%s: %s\n", report.Place(blind.Pos), finding.Printable(blind.Detail))
		byReason[blind.Detail]++
	}
	fmt.Fprintf(&out, "%d of %s not understood\n", len(unjudged), render.Count(len(o.StoreCalls), "store call"))
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		fmt.Fprintf(&out, "%6d  %s\n", byReason[reason], finding.Printable(reason))
	}
	return out.String()
}
