package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/prove"
	"github.com/racevet/racevet/internal/render"
	"github.com/racevet/racevet/internal/why"
)

// nearbyLines bounds the store calls that are offered for a line that has none.
const nearbyLines = 4

// inquire analyzes the line that a subcommand is given. The report only spells positions.
func (c *command) inquire(ctx context.Context, name string, args []string) (*why.Inquiry, *render.Report, error) {
	if len(args) != 1 {
		return nil, nil, fmt.Errorf("want racevet %s FILE:LINE", name)
	}
	if err := c.refuseCheckFlags(name); err != nil {
		return nil, nil, err
	}
	spot, err := why.ParseSpot(args[0])
	if err != nil {
		return nil, nil, err
	}
	overrides, err := c.overrides()
	if err != nil {
		return nil, nil, err
	}
	workDir, err := os.Getwd()
	if err != nil {
		return nil, nil, err
	}
	c.progress.start()
	options := driver.Options{Tags: c.tags, Analyzers: c.selectedRules(), Overrides: overrides, Progress: c.progress.update}
	q, err := why.Open(ctx, options, spot)
	c.progress.stop()
	if err != nil {
		return nil, nil, err
	}
	o := &outcome{Result: q.Result}
	for _, failure := range o.failures() {
		c.note("%s", failure)
	}
	return q, &render.Report{WorkDir: workDir, File: o.file}, nil
}

func (c *command) why(ctx context.Context, args []string) (int, error) {
	q, report, err := c.inquire(ctx, "why", args)
	if err != nil {
		return exitIncomplete, err
	}
	answer := q.Answer(report.Line)
	if answer == "" {
		var nearby []string
		for _, line := range q.NearbyLines(nearbyLines) {
			nearby = append(nearby, strconv.Itoa(line))
		}
		if len(nearby) == 0 {
			return exitIncomplete, fmt.Errorf("%s leads to no store call, and has no finding", args[0])
		}
		return exitIncomplete, fmt.Errorf("%s leads to no store call, and has no finding; try line %s", args[0], strings.Join(nearby, ", "))
	}
	status := exitClean
	if len(q.Result.Failures) > 0 { // The entries in those packages are missing.
		status = exitIncomplete
	}
	return status, c.print(answer)
}

func (c *command) prove(ctx context.Context, args []string) error {
	q, report, err := c.inquire(ctx, "prove", args)
	if err != nil {
		return err
	}
	if len(q.Matches) == 0 {
		return fmt.Errorf("there is no finding at %s; racevet why %[1]s says why", args[0])
	}
	i := slices.IndexFunc(q.Matches, func(m why.Match) bool { return prove.CanProve(m.Place) })
	if i < 0 {
		return fmt.Errorf("the %s finding at %s needs no order of steps; a plain test shows it", q.Matches[0].Rule, args[0])
	}
	f := q.Matches[i].Place
	if len(q.Matches) > 1 {
		c.note("%d findings touch that line; this is for the one of %s at %s (%s)", len(q.Matches), f.Rule, report.Line(f.Pos), f.Damage)
	}
	race := prove.Race{Finding: f, Packages: q.Packages, Place: report.Line}
	race.Tables, race.Keys = q.Resources(f)
	test, err := prove.Test(race)
	if err != nil {
		return err
	}
	return c.print(test)
}
