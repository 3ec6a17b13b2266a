package loopreturn

// One idea decides. A return inside a loop over a collection is a fault when all four hold:
//
//  1. It is quiet: the caller cannot tell it from the return after a complete loop (quiet.go).
//  2. This element alone decides it (origin.go, reason.go).
//  3. It skips real work for the other elements (work.go, exit.go).
//  4. The elements are independent: the code shows no order, search or gate that would explain it (loop.go, exit.go).
//
// The evidence is control flow, types and the catalog of libraries, never what the user named something.
// Where that cannot tell a slip from a design, the rule is silent.

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"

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

func judge(pass *analysis.Pass) []finding.Finding {
	pkg := newPackage(pass)
	var findings []finding.Finding
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			for n := range ast.Preorder(decl) {
				for _, e := range pkg.exitsOf(n) {
					if e.isFault() {
						findings = append(findings, describe(pass, decl, e))
					}
				}
			}
		}
	}
	return findings
}

func describe(pass *analysis.Pass, decl ast.Decl, e *exit) finding.Finding {
	at, head := rule.Pos(pass, e.stmt.Pos()), rule.Pos(pass, e.loop.stmt.Pos())
	over := types.ExprString(e.collection)
	f := finding.Finding{
		Rule:    name,
		Level:   harm.OfSkippedWork(e.blamed.kind == failed),
		Damage:  finding.SkippedWork,
		Pos:     at,
		Func:    finding.DeclName(decl),
		Subject: types.TypeString(e.info.TypeOf(e.collection), (*types.Package).Name),
		Story: fmt.Sprintf("one element of %s that %s ends the loop (line %d) with success, so the rest are silently skipped",
			over, e.blamed.kind, head.Line),
		Cure: "use continue",
		Schedule: []finding.Step{
			{Actor: "A", Pos: rule.Pos(pass, e.guards[0].pos()), Text: "meets one element that " + e.blamed.kind.String()},
			{Actor: "A", Pos: at, Text: "returns as if all were done"},
			{Actor: "A", Pos: head, Text: "never reaches the rest of " + over},
		},
	}
	switch {
	case e.nested:
		f.Cure = "leave only the inner loop, with break or a labelled continue"
	case e.mixed:
		f.Cure = "test that case apart, and use continue for it"
	case !e.tidies:
		f.Fix = &finding.Fix{Kind: finding.FixContinue, At: at}
	}
	return f
}
