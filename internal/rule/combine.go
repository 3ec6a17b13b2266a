package rule

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/suppress"
)

// Combine returns one analyzer that reports for all the rules, in the form that golangci-lint needs.
// Separate analyzers would have their names repeated in front of their messages.
func Combine(name string, rules []*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     name,
		Doc:      "reports logic races",
		Requires: rules,
		Run: func(pass *analysis.Pass) (any, error) {
			var all Result
			for _, rule := range rules {
				result := pass.ResultOf[rule].(*Result)
				all.Add(result)
				reportGap(pass, result.Gap)
			}
			all.Compact()
			findings := slices.Concat(all.Findings, silencedByNolint(&all))
			if len(findings)+len(all.Skipped) == 0 {
				return nil, nil
			}
			p, err := project.For(pass)
			if err != nil {
				return nil, err
			}
			// golangci-lint would count each piece of related information as an issue.
			return nil, report(pass, p, findings, all.Skipped, func(finding.Finding) []finding.Note { return nil })
		},
	}
}

// silencedByNolint returns the findings that golangci-lint must silence itself,
// or its nolintlint would call their comments unused and remove them.
func silencedByNolint(result *Result) []finding.Finding {
	ignores := &suppress.Notes{Ignores: result.Ignores}
	return slices.DeleteFunc(result.Silenced, func(f finding.Finding) bool { return ignores.Silences(f.Rule, f.Pos) })
}
