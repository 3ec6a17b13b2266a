package loopreturn

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/rule"
)

const name = "loopreturn"

//go:embed doc.go
var doc string

// Analyzer reports success returns that skip the rest of a loop's independent work.
var Analyzer = rule.NewLocal(name, doc, judge)

// isSlip is the whole rule: a return, taken for some reason, was meant to be a continue if four things hold.
// The answers come from control flow, types and the catalog of libraries, and not from what the user named something.
// Where those cannot tell a slip from a design, the rule is silent.
func (e *exit) isSlip(r reason) bool {
	return e.isDecidedAlone(r) && // by this element, and nothing else (alone.go)
		e.isQuiet(r) && // nobody is told of a failure (quiet.go)
		e.skipsWork(r) && // the other elements lose more than a check (work.go)
		e.isIndependent(r) // no order, chain or gate explains it (independent.go)
}

func judge(pass *analysis.Pass) (findings []finding.Finding) {
	p := newPackage(pass)
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			for _, e := range p.exitsIn(decl) {
				slips := slices.DeleteFunc(slices.Clone(e.reasons), func(r reason) bool { return !e.isSlip(r) })
				if len(slips) > 0 {
					findings = append(findings, describe(pass, decl, e, slips[len(slips)-1], len(slips) < len(e.reasons)))
				}
			}
		}
	}
	return findings
}

// describe words the finding. mixed says that the return has other reasons too, which are no slips.
func describe(pass *analysis.Pass, decl ast.Decl, e *exit, blamed reason, mixed bool) finding.Finding {
	at, head := rule.Pos(pass, e.stmt.Pos()), rule.Pos(pass, e.loop.stmt.Pos())
	over := types.ExprString(e.collection)
	f := finding.Finding{
		Rule:    name,
		Level:   harm.OfSkippedWork(blamed.kind == failed),
		Damage:  finding.SkippedWork,
		Pos:     at,
		Func:    finding.DeclName(decl),
		Subject: types.TypeString(e.info.TypeOf(e.collection), (*types.Package).Name),
		Story: fmt.Sprintf("one element of %s that %s ends the loop (line %d) with success, so the rest are silently skipped",
			over, blamed.kind, head.Line),
		Cure: "use continue",
		Schedule: []finding.Step{
			{Actor: "A", Pos: rule.Pos(pass, e.guard.Pos()), Text: "meets one element that " + blamed.kind.String()},
			{Actor: "A", Pos: at, Text: "returns as if all were done"},
			{Actor: "A", Pos: head, Text: "never reaches the rest of " + over},
		},
	}
	// After a branch that releases something, continue alone may be no cure.
	tidies := func(stmt ast.Stmt) bool {
		return has(stmt, func(call *ast.CallExpr) bool {
			return len(call.Args) == 0 && !e.logs(call) && !e.isBasic(call, types.IsString)
		})
	}
	switch {
	case e.nested:
		f.Cure = "leave only the inner loop, with break or a labelled continue"
	case mixed:
		f.Cure = "test that case apart, and use continue for it"
	case !slices.ContainsFunc(e.branch, tidies):
		f.Fix = &finding.Fix{Kind: finding.FixContinue, At: at}
	}
	return f
}
