package rule

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/suppress"
)

// New returns the analyzer of a rule that judges whole programs. It runs in each root package.
// The doc is the text of the rule's doc.go.
func New(name, doc string, judge func(*engine.Program) []finding.Finding) *analysis.Analyzer {
	judges.Store(name, judge)
	analyzer := newAnalyzer(name, doc, func(pass *analysis.Pass) (*scope, func() []finding.Finding, error) {
		judgeProgram := func() []finding.Finding {
			if program := pass.ResultOf[engine.Analyzer].(*engine.Program); program != nil {
				return judge(program)
			}
			return nil
		}
		shared := pass.ResultOf[programScope].(*sharedScope)
		return shared.scope, judgeProgram, shared.err
	})
	analyzer.Requires = []*analysis.Analyzer{engine.Analyzer, programScope}
	return analyzer
}

// judges holds the judge of each rule that New has made, by name.
var judges sync.Map

// Judge gives what a rule finds in a program, before settings, comments and the baseline have their say.
// It gives nothing for a rule that does not judge programs, or that crashes, which the rule's own run reports.
func Judge(name string, program *engine.Program) []finding.Finding {
	judge, known := judges.Load(name)
	if !known || program == nil {
		return nil
	}
	defer func() { _ = recover() }()
	return complete(name, judge.(func(*engine.Program) []finding.Finding)(program))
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
	Requires:   []*analysis.Analyzer{engine.Analyzer},
	ResultType: reflect.TypeFor[*sharedScope](),
	Run: func(pass *analysis.Pass) (any, error) {
		s, err := scopeOfProgram(pass)
		return &sharedScope{s, err}, nil
	},
}

func scopeOfProgram(pass *analysis.Pass) (*scope, error) {
	program := pass.ResultOf[engine.Analyzer].(*engine.Program)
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
	notes := map[string]*suppress.Notes{}
	for _, path := range program.Packages() {
		notes[path] = program.Notes(path)
	}
	s, err := newScope(p, notes)
	if err != nil {
		return nil, err
	}
	s.skipped = s.siftSkips(program.Skipped)
	s.storeCalls = s.siftStoreCalls(program.StoreCalls)
	s.gap = cmp.Or(gap, programGap(p, pass.Pkg.Path(), s.storeCalls))
	s.program, s.unmatched = program, program.Unmatched
	return s, checkDeclared(p, program.Unmatched, program.Packages(), pass.Pkg.Imports())
}
