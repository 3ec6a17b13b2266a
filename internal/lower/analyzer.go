// Package lower turns a package's go/ir into flow code, and exports it as racevet's one fact.
package lower

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/suppress"
)

// Result is what Analyzer gives to the analyzers that require it.
type Result struct {
	// Fact and Notes are nil where the package is not followed.
	Fact    *flow.Fact
	Notes   *suppress.Notes
	Project *project.Project
}

// Analyzer lowers each followed package.
var Analyzer = &analysis.Analyzer{
	Name:       "racevet_lower",
	Doc:        "lower a package to the code that racevet's engine reads",
	Run:        run,
	FactTypes:  []analysis.Fact{new(flow.Fact)},
	ResultType: reflect.TypeFor[*Result](),
}

func run(pass *analysis.Pass) (any, error) {
	proj, err := project.For(pass)
	if err != nil {
		return nil, err
	}
	result := &Result{Project: proj}
	if !proj.Follows(pass) {
		return result, nil
	}
	result.Notes = suppress.Read(pass)
	result.Fact = new(flow.Fact)
	if result.Fact.Own, err = lowerPackage(pass, proj, result.Notes).Encode(); err != nil {
		return nil, err
	}
	if proj.Standard {
		return result, nil
	}
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(flow.Fact); pass.ImportPackageFact(imported, fact) {
			result.Fact.Imports = append(result.Fact.Imports, fact)
		}
	}
	pass.ExportPackageFact(result.Fact)
	return result, nil
}
