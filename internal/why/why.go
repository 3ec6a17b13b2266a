// Package why says what racevet has concluded about one line: who reaches the store call there, and which finding
// it is part of, or else what protects it or what is unknown.
//
// An ordinary run keeps none of that. So this one analyzes the line's programs afresh, and keeps their traces.
package why

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix/load"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// Inquiry holds the programs that a line is part of.
type Inquiry struct {
	// Result tells where the packages are, and which could not be analyzed.
	Result *driver.Result
	// Packages holds the syntax and types of the programs.
	Packages []*analysis.Pass
	// Matches lists the findings that have a place or a step at the line. Those with a place there come first.
	Matches []Match

	region   region
	programs []*engine.Program
	found    rule.Result // also in the packages around the line's own
}

// Match is a place of a finding, and whether a run reports it.
type Match struct {
	finding.Place
	Fate Fate
}

// Fate says what a run does with a finding.
type Fate string

// The fates.
const (
	Reported Fate = "reported"
	Accepted Fate = "accepted by the baseline"
	Silenced Fate = "silenced by a comment"
	LeftOut  Fate = "left out by the settings"
	Doubtful Fate = "reported only with -strict"
)

// Open analyzes the programs that hold a line.
func Open(ctx context.Context, options driver.Options, spot Spot) (*Inquiry, error) {
	options.Dir, options.Patterns = filepath.Dir(spot.Path), []string{"."}
	result, packages, err := load.Keeping(ctx, options, slices.Concat(options.Analyzers, []*analysis.Analyzer{engine.Analyzer}))
	if err != nil {
		return nil, err
	}
	q := &Inquiry{Result: result, Packages: packages}
	if len(result.Packages) == 0 && len(result.Failures) > 0 {
		return nil, fmt.Errorf("%s was not analyzed: %s", result.Failures[0].Package, result.Failures[0].Reason)
	}
	slices.SortFunc(packages, func(a, b *analysis.Pass) int { return strings.Compare(a.Pkg.Path(), b.Pkg.Path()) })
	for _, pass := range packages {
		q.add(pass, options.Analyzers, filepath.Base(spot.Path))
	}
	if q.region.file == "" {
		return nil, fmt.Errorf("%s is not analyzed: it is a test, or its build tags leave it out", filepath.Base(spot.Path))
	}
	q.found.Compact()
	all := q.allMatches(options.Analyzers)
	for _, q.region.lines = range []lines{{spot.Line, spot.Line}, spot.statement} {
		if q.Matches = q.atRegion(all); len(q.Matches)+len(q.calls()) > 0 {
			break
		}
	}
	return q, nil
}

func (q *Inquiry) add(pass *analysis.Pass, rules []*analysis.Analyzer, file string) {
	isAsked := slices.Contains(q.Result.Packages, pass.Pkg.Path())
	for _, syntax := range pass.Files {
		if isAsked && rule.Pos(pass, syntax.Package).File == file {
			q.region = region{pkgPath: pass.Pkg.Path(), file: file}
		}
	}
	if program := pass.ResultOf[engine.Analyzer].(*engine.Program); program != nil {
		q.programs = append(q.programs, program)
	}
	for _, analyzer := range rules {
		q.found.Add(pass.ResultOf[analyzer].(*rule.Result))
	}
}

// allMatches gives each place that the rules can find the first fate that applies to it.
func (q *Inquiry) allMatches(rules []*analysis.Analyzer) (matches []Match) {
	seen := map[finding.Identity]bool{}
	add := func(fate Fate, findings []finding.Finding) {
		for _, f := range findings {
			for _, p := range f.Places() {
				if !seen[p.Identity()] {
					seen[p.Identity()], matches = true, append(matches, Match{p, fate})
				}
			}
		}
	}
	add(Reported, q.found.Findings)
	add(Accepted, q.found.Accepted)
	add(Silenced, q.found.Silenced)
	ask := func(fate Fate, strict bool) {
		for _, program := range q.programs {
			judgement := rule.JudgementOf(program)
			for _, analyzer := range rules {
				add(fate, judgement.Ask(rule.Question{Rule: analyzer.Name, Strict: strict}))
			}
		}
	}
	ask(LeftOut, false)
	ask(Doubtful, true)
	return matches
}

func (q *Inquiry) atRegion(all []Match) []Match {
	passes := func(step finding.Step) bool {
		return q.region.holds(step.Pos) || slices.ContainsFunc(step.Stack, func(f finding.Frame) bool { return q.region.holds(f.Pos) })
	}
	var placed, passing []Match
	for _, m := range all {
		if q.region.holds(m.Pos) {
			placed = append(placed, m)
		} else if slices.ContainsFunc(m.Schedule, passes) {
			passing = append(passing, m)
		}
	}
	return append(placed, passing...)
}

// isAsked reports whether the line makes a store call, itself or by way of others.
func (q *Inquiry) isAsked(e *trace.Event) bool {
	if e == nil || e.Instr == nil || e.Resource.Store == state.Memory {
		return false
	}
	for call := range e.Calls() {
		if call.Parent != nil && call.Site != nil && q.region.holds(call.Parent.Func.Pos(call.Site)) {
			return e.IsAccess()
		}
	}
	return q.region.holds(e.Pos())
}

// Resources lists the tables and keys that the steps of a finding touch.
func (q *Inquiry) Resources(f finding.Finding) (tables, keys []string) {
	for _, program := range q.programs {
		for t := range program.Traces() {
			for _, e := range t.Events {
				isStored := e.IsAccess() && e.Resource.Store != state.Memory && !e.InProcess
				switch {
				case !isStored || !slices.ContainsFunc(f.Schedule, func(step finding.Step) bool { return step.Pos == e.Site() }):
				case e.Resource.Store == state.Table:
					tables = append(tables, e.Label)
				default:
					keys = append(keys, e.Label)
				}
			}
		}
	}
	slices.Sort(tables)
	slices.Sort(keys)
	return slices.Compact(tables), slices.Compact(keys)
}
