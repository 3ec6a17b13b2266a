package loopreturn

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
)

const name = "loopreturn"

//go:embed doc.go
var doc string

// Analyzer reports success returns that skip the rest of a loop's independent work.
var Analyzer = rule.NewLocal(name, doc, judge)

func judge(pass *analysis.Pass) []finding.Finding {
	pkg := newPackage(pass.TypesInfo, pass.Files)
	var findings []finding.Finding
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			ast.Inspect(decl, func(n ast.Node) bool {
				if fn := pkg.function(n); fn != nil {
					for _, e := range fn.faults() {
						findings = append(findings, describe(pass, decl, e))
					}
				}
				return true
			})
		}
	}
	return findings
}

func describe(pass *analysis.Pass, decl ast.Decl, e *exit) finding.Finding {
	l := e.loop
	at, test := rule.Pos(pass, e.stmt.Pos()), rule.Pos(pass, e.decider.pos)
	head := rule.Pos(pass, l.stmt.Pos())
	over := types.ExprString(l.collection)
	f := finding.Finding{
		Rule:    name,
		Damage:  finding.SkippedWork,
		Pos:     at,
		Func:    declName(decl),
		Subject: types.TypeString(l.info.TypeOf(l.collection), (*types.Package).Name),
		Story: fmt.Sprintf("one element of %s that %s ends the loop (line %d) with success, so the rest are silently skipped",
			over, e.cause.kind, head.Line),
		Cure: "use continue",
		Schedule: []finding.Step{
			{Actor: "A", Pos: test, Text: "meets one element that " + e.cause.kind.String()},
			{Actor: "A", Pos: at, Text: "returns as if all were done"},
			{Actor: "A", Pos: head, Text: "never reaches the rest of " + over},
		},
	}
	switch {
	case e.nested:
		f.Cure = "leave only the inner loop, with break or a labelled continue"
	case e.cause.mixed:
		f.Cure = "test that case apart, and use continue for it"
	case e.deeds&tidies == 0:
		f.Fix = &finding.Fix{Kind: finding.FixContinue, At: at}
	}
	return f
}

// declName gives a declaration as Name or Type.Name.
func declName(decl ast.Decl) string {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv != nil {
			for n := range ast.Preorder(d.Recv.List[0].Type) {
				if id, ok := n.(*ast.Ident); ok {
					return id.Name + "." + d.Name.Name
				}
			}
		}
		return d.Name.Name
	case *ast.GenDecl:
		if spec, ok := d.Specs[0].(*ast.ValueSpec); ok {
			return spec.Names[0].Name
		}
	}
	return ""
}
