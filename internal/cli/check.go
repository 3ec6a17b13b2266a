package cli

import (
	"context"
	"os"

	"github.com/racevet/racevet/internal/fix"
	"github.com/racevet/racevet/internal/render"
)

// fixRounds bounds how often -fix analyzes again, for the fixes that overlapped others and each further contested column.
const fixRounds = 10

func (c *command) check(ctx context.Context, patterns []string) (int, error) {
	for round := 0; ; round++ {
		o, err := c.analyze(ctx, patterns)
		if err != nil {
			return exitIncomplete, err
		}
		report, err := c.report(o)
		if err != nil {
			return exitIncomplete, err
		}
		var rewrites []*fix.Rewrite
		if c.diff || (c.fix && round < fixRounds) {
			if rewrites, err = c.planFixes(ctx, o, report.Findings); err != nil {
				return exitIncomplete, err
			}
		}
		if c.diff || len(rewrites) == 0 {
			return c.conclude(o, report, rewrites)
		}
		for _, rewrite := range rewrites {
			if err := c.uninterrupted(func() error { return apply(rewrite) }); err != nil {
				return exitIncomplete, err
			}
			c.note("fixed %s in %s", render.Count(rewrite.Cured, "finding"), render.Relative(o.workDir, rewrite.Path))
		}
	}
}

func (c *command) conclude(o *outcome, report *render.Report, rewrites []*fix.Rewrite) (int, error) {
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
			if err := writeDiff(c.stdout, rewrite, report.RootDir); err != nil {
				return exitIncomplete, err
			}
		}
		return status, render.Plain(c.stderr, report)
	}
	return status, c.render(c.stdout, report)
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
