// Package rule turns a judge, which only finds faults, into an analyzer that behaves alike in every driver.
package rule

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
)

// NewLocal returns the analyzer of a rule that judges one package's syntax and types.
func NewLocal(name, doc string, judge func(*analysis.Pass) []finding.Finding) *analysis.Analyzer {
	return newAnalyzer(name, doc, func(pass *analysis.Pass) (*scope, func() []finding.Finding, error) {
		s, err := packageScope(pass)
		return s, func() []finding.Finding { return judge(pass) }, err
	})
}

// Pos converts a position in the pass's package.
func Pos(pass *analysis.Pass, pos token.Pos) finding.Pos {
	return finding.At(pass.Pkg.Path(), pass.Fset, pos)
}

// prepare returns what a pass judges, or a nil scope if that is nothing, and the judge bound to it.
type prepare func(*analysis.Pass) (*scope, func() []finding.Finding, error)

func newAnalyzer(name, doc string, prepare prepare) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        docText(name, doc),
		URL:        "https://github.com/racevet/racevet/blob/main/docs/rules/" + name + ".md",
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			s, judge, err := prepare(pass)
			if err != nil {
				return nil, err
			}
			if s == nil || !s.project.Config.Enabled(name) {
				return new(Result), nil
			}
			return s.run(pass, name, judge)
		},
	}
}

func (s *scope) run(pass *analysis.Pass, name string, judge func() []finding.Finding) (*Result, error) {
	findings, crashes := recovering(pass, name, judge)
	result := s.sift(name, findings)
	judgeFixes(pass, s.project, result.Findings)
	crashes = s.siftSkips(crashes)
	result.Skipped = slices.Concat(s.skipped, crashes)
	if s.skipsClaimed.CompareAndSwap(false, true) {
		crashes, result.Gap = result.Skipped, s.gap
		reportGap(pass, s.gap)
	}
	return result, report(pass, s.project, result.Findings, crashes, finding.Finding.Notes)
}

// recovering runs a judge and turns its panic into a skip, since a panic ends the whole run in most drivers.
func recovering(pass *analysis.Pass, name string, judge func() []finding.Finding) (findings []finding.Finding, crashes []finding.Skip) {
	defer func() {
		if cause := recover(); cause != nil {
			crashes = []finding.Skip{{
				Pos:    packageClause(pass),
				Func:   "package " + pass.Pkg.Path(),
				Reason: fmt.Sprintf("internal error in %s: %v", name, cause),
			}}
		}
	}()
	return judge(), nil
}

// IsCrash reports whether a skip stands for all that a rule was to judge in a package, or in the program beneath it.
func IsCrash(skip finding.Skip) bool { return skip.Func == "package "+skip.Pos.Package }

// packageClause returns the position that stands for the package as a whole.
func packageClause(pass *analysis.Pass) finding.Pos {
	for _, file := range pass.Files {
		if pos := Pos(pass, file.Package); !isTestFile(pos.File) {
			return pos
		}
	}
	return finding.Pos{Package: pass.Pkg.Path()}
}
