// Package drivertest holds an analyzer that shows what a driver feeds it, for the drivers' tests.
package drivertest

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/lower"
	"github.com/racevet/racevet/internal/rule"
)

// Probe has each root report every function of its program whose name starts with Mark. The story tells the
// settings and SQL that the root saw, and the cure is a hash of all its code. A function named Crash makes it panic.
var Probe = &analysis.Analyzer{
	Name:       "probe",
	Doc:        "report the functions whose names start with Mark",
	Requires:   []*analysis.Analyzer{lower.Analyzer},
	ResultType: reflect.TypeFor[*rule.Result](),
	Run:        probe,
}

// Local has each followed package report a package-level declaration named Local.
var Local = rule.NewLocal("local", "// Package local reports what is named Local.\npackage local", func(pass *analysis.Pass) []finding.Finding {
	object := pass.Pkg.Scope().Lookup("Local")
	if object == nil {
		return nil
	}
	return []finding.Finding{{Pos: rule.Pos(pass, object.Pos()), Func: "Local", Subject: "Local", Story: object.Type().String()}}
})

// Analyzers lists both.
var Analyzers = []*analysis.Analyzer{Probe, Local}

func probe(pass *analysis.Pass) (any, error) {
	lowered, result := pass.ResultOf[lower.Analyzer].(*lower.Result), new(rule.Result)
	if lowered.Fact == nil || !lowered.Project.IsRoot(pass.Pkg.Path()) {
		return result, nil
	}
	story := fmt.Sprintf("strict=%t", lowered.Project.Config.Strict)
	for _, file := range lowered.Project.SQLFiles() {
		story += fmt.Sprintf(" %s=%s", file.Path, strings.TrimSpace(file.Text))
	}
	code := sha256.New()
	for _, blob := range lowered.Fact.Blobs() {
		code.Write(blob.Data)
	}
	for _, blob := range lowered.Fact.Blobs() {
		pkg, err := blob.Decode()
		if err != nil {
			return nil, err
		}
		for _, f := range pkg.Funcs {
			if f.Decl == "Crash" {
				panic("crash")
			}
			if strings.HasPrefix(f.Decl, "Mark") {
				result.Findings = append(result.Findings, finding.Finding{
					Rule: "probe", Func: f.Decl, Story: story, Cure: fmt.Sprintf("%x", code.Sum(nil)), Paths: []string{pass.Pkg.Path()},
					Pos: f.Pos(nil),
				})
				pass.Reportf(pass.Files[0].Package, "probe: %s sees %s.%s %s", pass.Pkg.Path(), pkg.Path, f.Decl, story)
			}
		}
	}
	return result, nil
}
