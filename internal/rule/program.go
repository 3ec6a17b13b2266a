package rule

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
)

// New returns the analyzer of a rule that judges whole programs. It runs in each root package.
// The doc is the text of the rule's doc.go.
func New(name, doc string, judge func(*engine.Program) []finding.Finding) *analysis.Analyzer {
	judges.Store(name, judge)
	analyzer := newAnalyzer(name, doc, func(pass *analysis.Pass) (*scope, func() []finding.Finding, error) {
		shared := pass.ResultOf[programScope].(*sharedScope)
		return shared.scope, func() []finding.Finding { return shared.scope.program.answer(Question{Rule: name}) }, shared.err
	})
	analyzer.Requires = []*analysis.Analyzer{programScope}
	return analyzer
}

// JudgesPrograms reports whether an analyzer was made by New.
func JudgesPrograms(analyzer *analysis.Analyzer) bool {
	return slices.Contains(analyzer.Requires, programScope)
}

// sharedScope leaves its error for the rules to return, since go vet does not print that of a prerequisite.
type sharedScope struct {
	scope *scope
	err   error
}

var programScope = &analysis.Analyzer{
	Name:       "racevetscope",
	Doc:        "gathers what all rules need to report on a program",
	Requires:   []*analysis.Analyzer{Judging},
	ResultType: reflect.TypeFor[*sharedScope](),
	Run: func(pass *analysis.Pass) (any, error) {
		s, err := scopeOfProgram(pass)
		return &sharedScope{s, err}, nil
	},
}

func scopeOfProgram(pass *analysis.Pass) (*scope, error) {
	program := pass.ResultOf[Judging].(*Judgement)
	p, err := project.For(pass)
	if err != nil || !p.Follows(pass) {
		return nil, err
	}
	gap := ""
	if pass.Pkg.Path() == p.FirstPackage() {
		gap = NoProgram(p)
	}
	if program == nil {
		return &scope{project: p, gap: gap}, nil
	}
	s, err := newScope(p, program.Notes)
	if err != nil {
		return nil, err
	}
	s.skipped = s.siftSkips(program.Skipped)
	s.storeCalls = s.siftStoreCalls(program.StoreCalls)
	s.gap = cmp.Or(gap, programGap(p, pass.Pkg.Path(), s.storeCalls))
	s.program, s.unmatched = program, program.Unmatched
	return s, checkDeclared(p, program.Unmatched, slices.Collect(maps.Keys(program.Notes)), pass.Pkg.Imports())
}
