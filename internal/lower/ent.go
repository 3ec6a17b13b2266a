package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/flow"
)

// isEnt reports whether ent generated the package: its client, an entity's package, or the predicates.
// Importing ent is not enough, as the output of wire or gqlgen may do that too.
func isEnt(pass *analysis.Pass) bool {
	if !slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == "entgo.io/ent/dialect/sql" }) {
		return false
	}
	has := func(name string) bool { return pass.Pkg.Scope().Lookup(name) != nil }
	return (has("Client") && has("NotSingularError") || has("Label") && has("ValidColumn") || pass.Pkg.Name() == "predicate") &&
		slices.ContainsFunc(pass.Files, ast.IsGenerated)
}

// readEnt is nil for any package but ent's.
func readEnt(pass *analysis.Pass) *flow.Ent {
	if !isEnt(pass) {
		return nil
	}
	ent := new(flow.Ent)
	for _, name := range pass.Pkg.Scope().Names() {
		c, ok := pass.Pkg.Scope().Lookup(name).(*types.Const)
		if ok && c.Val().Kind() == constant.String && !inTest(pass.Fset, c.Pos()) &&
			(strings.HasPrefix(name, "Field") || strings.HasSuffix(name, "Table") || strings.HasSuffix(name, "Column")) {
			ent.Names = append(ent.Names, flow.EntName{Constant: name, Text: constant.StringVal(c.Val())})
		}
	}
	return ent
}
