package rule

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/effects"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/suppress"
)

// New returns the analyzer of a rule that judges whole programs. It runs in each root package.
// The doc is the text of the rule's doc.go.
func New(name, doc string, judge func(*effects.Program) []finding.Finding) *analysis.Analyzer {
	analyzer := newAnalyzer(name, doc, func(pass *analysis.Pass) (*scope, func() []finding.Finding, error) {
		judgeProgram := func() []finding.Finding { return judge(pass.ResultOf[effects.Analyzer].(*effects.Program)) }
		return pass.ResultOf[programScope].(*scope), judgeProgram, nil
	})
	analyzer.Requires = []*analysis.Analyzer{effects.Analyzer, programScope}
	return analyzer
}

var programScope = &analysis.Analyzer{
	Name:       "racevetscope",
	Doc:        "gathers what all rules need to report on a program",
	Requires:   []*analysis.Analyzer{effects.Analyzer},
	ResultType: reflect.TypeFor[*scope](),
	Run:        func(pass *analysis.Pass) (any, error) { return scopeOfProgram(pass) },
}

func scopeOfProgram(pass *analysis.Pass) (*scope, error) {
	program := pass.ResultOf[effects.Analyzer].(*effects.Program)
	if program == nil {
		return nil, nil
	}
	p, err := project.For(pass)
	if err != nil {
		return nil, err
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
	s.blind, s.storeCalls = program.Blind, program.StoreCalls
	s.unmatched = program.Unmatched
	return s, checkDeclared(p, program.Unmatched, slices.Concat(program.Packages(), importPaths(pass.Pkg)))
}

// checkDeclared fails on a declared function that this program should have matched.
// One in a package that only other programs import is left to them.
func checkDeclared(p *project.Project, unmatched []config.Function, packages []string) error {
	for _, function := range unmatched {
		holds := func(path string) bool { return strings.HasPrefix(function.Name, path+".") }
		folder, last := "", function.Name
		if slash := strings.LastIndexByte(last, '/'); slash >= 0 {
			folder, last = last[:slash+1], last[slash+1:]
		}
		last, _, _ = strings.Cut(last, ".")
		missing := strings.HasPrefix(function.Name, p.Path+"/") && !Exists(p, folder+last)
		if missing || slices.ContainsFunc(packages, holds) {
			return UnmatchedError(p.Config, function)
		}
	}
	return nil
}

func importPaths(pkg *types.Package) []string {
	var paths []string
	for _, imported := range pkg.Imports() {
		paths = append(paths, imported.Path())
	}
	return paths
}
