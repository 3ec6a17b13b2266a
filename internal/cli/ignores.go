package cli

import (
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/render"
	"github.com/racevet/racevet/internal/rule"
)

// checkIgnores finds the ignore comments that name no rule, an unknown rule, or a rule that they do not silence.
// judged tells whether a rule has had its say on a package, so that its silence means something.
func checkIgnores(result *rule.Result, judged func(rule, pkgPath string) bool) []render.Remark {
	var remarks []render.Remark
	for _, ignore := range result.Ignores {
		remark := func(format string, args ...any) {
			remarks = append(remarks, render.Remark{Pos: ignore.Pos, Text: fmt.Sprintf(format, args...)})
		}
		if len(ignore.Rules) == 0 {
			remark("this comment names no rule; write //racevet:ignore RULE reason")
		}
		for _, name := range ignore.Rules {
			switch {
			case name == finding.Skipped:
			case !slices.Contains(config.Rules, name):
				remark("%s", unknownRule(name, config.Rules))
			case judged(name, ignore.Pos.Package) && !ignore.SilencesAny(name, result.Silenced):
				remark("this comment silences no %s finding; remove it, or move it to the reported line", name)
			}
		}
	}
	return remarks
}

func unknownRule(name string, known []string) string {
	return fmt.Sprintf("unknown rule %q; did you mean %s?", name, config.Nearest(name, known))
}
