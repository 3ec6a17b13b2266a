package rule

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/suppress"
)

// Record is what the rules have found in a program, before settings, comments and the baseline have their say.
// It is plain data, so a driver may keep it for as long as the program's code stays the same.
type Record struct {
	Findings   map[Question][]finding.Finding
	Skipped    []finding.Skip
	StoreCalls []finding.StoreCall
	Unmatched  []config.Function
}

// Question asks what a rule finds under the project's settings, or else what it would find with -strict.
type Question struct {
	Rule   string
	Strict bool
}

// Moved gives the record with each of its positions put through move.
func (r Record) Moved(move func(finding.Pos) finding.Pos) Record {
	moved := Record{map[Question][]finding.Finding{}, slices.Clone(r.Skipped), slices.Clone(r.StoreCalls), r.Unmatched}
	for question, findings := range r.Findings {
		moved.Findings[question] = nil
		for _, f := range findings {
			moved.Findings[question] = append(moved.Findings[question], f.Moved(move))
		}
	}
	for i := range moved.Skipped {
		moved.Skipped[i].Pos = move(moved.Skipped[i].Pos)
	}
	for i := range moved.StoreCalls {
		moved.StoreCalls[i].Pos = move(moved.StoreCalls[i].Pos)
	}
	return moved
}

// Judgement answers questions about one program. It turns to the traces only for those that its record lacks.
type Judgement struct {
	// Notes has an entry for each of the program's packages, by import path.
	Notes map[string]*suppress.Notes
	// Trace gives the program. It may be called many times.
	Trace func() (*engine.Program, error)

	mu sync.Mutex // for Findings, while rules run
	Record
}

// Judging gives the *Judgement of the program whose root is the package, or nil for a package that is no root.
var Judging = &analysis.Analyzer{
	Name:       "racevet_judging",
	Doc:        "keep what the rules find in the program whose root is the package",
	Requires:   []*analysis.Analyzer{engine.Analyzer},
	ResultType: reflect.TypeFor[*Judgement](),
	Run: func(pass *analysis.Pass) (any, error) {
		return JudgementOf(pass.ResultOf[engine.Analyzer].(*engine.Program)), nil
	},
}

// JudgementOf starts the judgement of a traced program. It is nil if that is.
func JudgementOf(program *engine.Program) *Judgement {
	if program == nil {
		return nil
	}
	j := &Judgement{
		Notes:  map[string]*suppress.Notes{},
		Trace:  func() (*engine.Program, error) { return program, nil },
		Record: Record{map[Question][]finding.Finding{}, program.Skipped, program.StoreCalls, program.Unmatched},
	}
	for _, path := range program.Packages() {
		j.Notes[path] = program.Notes(path)
	}
	return j
}

// judges holds the judge of each rule that New has made, by name.
var judges sync.Map

// Ask answers a question. It gives nothing for a rule that does not judge programs, or that crashes, which the
// rule's own run reports.
func (j *Judgement) Ask(question Question) []finding.Finding {
	defer func() { _ = recover() }()
	return complete(question.Rule, j.answer(question))
}

// answer panics if the rule does.
func (j *Judgement) answer(question Question) []finding.Finding {
	judge, known := judges.Load(question.Rule)
	if !known || j == nil {
		return nil
	}
	j.mu.Lock()
	findings, recorded := j.Findings[question]
	j.mu.Unlock()
	if recorded {
		return findings
	}
	program, err := j.Trace()
	if err != nil {
		panic(fmt.Errorf("tracing the program again: %w", err))
	}
	if question.Strict {
		program = program.Strictly()
	}
	findings = judge.(func(*engine.Program) []finding.Finding)(program)
	j.mu.Lock()
	defer j.mu.Unlock()
	j.Findings[question] = findings
	return findings
}
