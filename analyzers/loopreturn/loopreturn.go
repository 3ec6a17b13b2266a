package loopreturn

// One idea decides: the return was meant to be a continue. It is taken for one when all four hold (verdict.go):
//
//  1. It is quiet: nobody can tell it from the return after a complete loop.
//  2. This element alone decides it.
//  3. It skips real work for the other elements.
//  4. The elements are independent: the code shows no order, search or gate that would explain it.
//
// The other files gather the evidence: what the loop walks (loop.go), which condition decides each return (exit.go),
// what that condition says (reason.go) and of what (origin.go), and what the skipped code does (work.go).
// It comes from control flow, types and the catalog of libraries, never from what the user named something.
// Where that cannot tell a slip from a design, the rule is silent.

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/rule"
)

const name = "loopreturn"

//go:embed doc.go
var doc string

// Analyzer reports success returns that skip the rest of a loop's independent work.
var Analyzer = rule.NewLocal(name, doc, judge)

func judge(pass *analysis.Pass) (findings []finding.Finding) {
	p := &pkg{pass.TypesInfo, pass.Pkg, map[types.Object]*ast.BlockStmt{}, map[*ast.BlockStmt]work{}, map[types.Object]catalog.Func{}}
	var decls []ast.Decl
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if decls = append(decls, decl); is[*ast.FuncDecl](decl) {
				p.bodies[p.info.Defs[decl.(*ast.FuncDecl).Name]] = decl.(*ast.FuncDecl).Body
			}
		}
	}
	for _, decl := range decls {
		for n := range ast.Preorder(decl) {
			for _, e := range p.faultsIn(n) {
				findings = append(findings, describe(pass, decl, e))
			}
		}
	}
	return findings
}

// faultsIn lists the returns that are faults, in source order, if n is a function.
func (p *pkg) faultsIn(n ast.Node) (faults []*exit) {
	var body *ast.BlockStmt
	var signature types.Type
	switch n := n.(type) {
	case *ast.FuncDecl:
		body, signature = n.Body, p.info.TypeOf(n.Name)
	case *ast.FuncLit:
		body, signature = n.Body, p.info.TypeOf(n)
	}
	if body == nil {
		return nil
	}
	function := sync.OnceValue(func() *function { return p.newFunction(signature, body) })
	ast.PreorderStack(body, nil, func(n ast.Node, around []ast.Node) bool {
		isLoop := is[*ast.RangeStmt](n) || is[*ast.ForStmt](n)
		if isLoop && has(n, func(*ast.ReturnStmt) bool { return true }) {
			if l := function().newLoop(n.(ast.Stmt)); l != nil {
				faults = append(faults, l.faults(around)...)
			}
		}
		return !is[*ast.FuncLit](n)
	})
	slices.SortFunc(faults, func(a, b *exit) int { return int(a.stmt.Pos() - b.stmt.Pos()) })
	return faults
}

func (l *loop) faults(around []ast.Node) []*exit {
	if l.findSequel(around); l.final == nil {
		return nil
	}
	l.all, l.unsorted = l.follow(l.body.List, fate{goesOn: true}, fate{}).work, l.isUnsorted()
	return slices.DeleteFunc(slices.Clone(l.exits), func(e *exit) bool { return !e.isFault() })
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
			{Actor: "A", Pos: rule.Pos(pass, e.guard.Pos()), Text: "meets one element that " + e.blamed.kind.String()},
			{Actor: "A", Pos: at, Text: "returns as if all were done"},
			{Actor: "A", Pos: head, Text: "never reaches the rest of " + over},
		},
	}
	// After a branch that releases something, continue alone may be no cure.
	tidies := func(stmt ast.Stmt) bool {
		return has(stmt, func(call *ast.CallExpr) bool {
			return len(call.Args) == 0 && !e.logs(call) && e.resultOf(call, 0) != types.Typ[types.String]
		})
	}
	switch {
	case e.nested:
		f.Cure = "leave only the inner loop, with break or a labelled continue"
	case e.mixed:
		f.Cure = "test that case apart, and use continue for it"
	case !slices.ContainsFunc(e.branch, tidies):
		f.Fix = &finding.Fix{Kind: finding.FixContinue, At: at}
	}
	return f
}
