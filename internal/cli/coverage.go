package cli

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/render"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/schema"
)

// findGaps says where too little was judged for the run to count as complete.
// The modules of a workspace count together, as far as they accept the same share.
func (o *outcome) findGaps(rules []*analysis.Analyzer) []string {
	var gaps []string
	needsProgram := func(pkgPath string) bool {
		return strings.HasPrefix(pkgPath+"/", o.projectOf(pkgPath).Path+"/") &&
			slices.ContainsFunc(rules, func(r *analysis.Analyzer) bool { return rule.JudgesPrograms(r) && o.runs(r.Name, pkgPath) })
	}
	if gap := rule.NoProgram(o.Project); gap != "" && slices.ContainsFunc(o.Packages, needsProgram) {
		gaps = append(gaps, gap)
	}
	byLimit := map[int][]finding.StoreCall{}
	for _, call := range o.StoreCalls {
		limit := o.settingsOf(call.Pos.Package).MaxUnjudged
		byLimit[limit] = append(byLimit[limit], call)
	}
	for _, limit := range slices.Sorted(maps.Keys(byLimit)) {
		if gap := rule.CoverageOf(byLimit[limit]).Gap(limit); gap != "" {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// noteGaps names the code that the patterns seem to cover, and that was not analyzed or not judged.
func (c *command) noteGaps(o *outcome) {
	for _, failure := range o.failures() {
		c.note("%s", failure)
	}
	if coverage := rule.CoverageOf(o.StoreCalls); len(coverage.Unjudged) > 0 && len(o.gaps) == 0 && !c.blind {
		c.note("%s; racevet -blind lists them", coverage.Summary())
	}
	for _, file := range schema.Broken(o.Project.SQLFiles()) {
		c.note("%s does not parse, so the keys of the tables that it names are unknown: %s",
			render.Relative(o.workDir, filepath.Join(o.Project.Root, file.Path)), finding.Printable(file.Cause.Error()))
	}
	for _, dir := range o.NestedModules {
		extent := "was not analyzed"
		if slices.ContainsFunc(o.Project.Replaced(), func(m project.Module) bool { return m.Root == dir }) {
			extent = "was analyzed only where it is imported"
		}
		c.note("%s is a module of its own and %s; run racevet there", render.Relative(o.workDir, dir), extent)
	}
}

// blindSpots lists the skipped functions and the unjudged store calls, then counts all calls, and those by cause.
func blindSpots(o *outcome, report *render.Report) string {
	var out strings.Builder
	for _, skip := range o.Skipped {
		fmt.Fprintf(&out, "%s: %s\n", report.Place(skip.Pos), skip.Message())
	}
	coverage := rule.CoverageOf(o.StoreCalls)
	byCause := map[finding.Cause]int{}
	for _, call := range coverage.Unjudged {
		fmt.Fprintf(&out, "%s: %s\n", report.Place(call.Pos), finding.Printable(cmp.Or(call.Detail, call.Cause.String())))
		byCause[call.Cause]++
	}
	fmt.Fprintf(&out, "%s: %d judged, %d set-up only, %d dead, %d unjudged\n",
		render.Count(len(o.StoreCalls), "store call"), coverage.Judged, coverage.SetUp, coverage.Dead, len(coverage.Unjudged))
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		fmt.Fprintf(&out, "%6d  %s\n", byCause[cause], cause)
	}
	return out.String()
}
