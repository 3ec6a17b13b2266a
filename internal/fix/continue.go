package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/racevet/racevet/internal/finding"
)

// continueLoop turns a return inside a loop into continue.
func (s *source) continueLoop(fix *finding.Fix) []Edit {
	c, ok := s.find(fix.At, is[*ast.ReturnStmt])
	if !ok || !isInert(c.Node()) || s.hasComment(c.Node()) {
		return nil
	}
	for _, id := range variables(c.Node()) {
		if types.Universe.Lookup(id.Name) == nil && !isUsedElsewhere(id, c.Node(), declaration(c)) {
			return nil
		}
	}
	for outer := range c.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.FuncLit)(nil)) {
		if is[*ast.FuncLit](outer.Node()) {
			break
		}
		return []Edit{s.replace(c.Node(), "continue")}
	}
	return nil
}

// isUsedElsewhere reports whether the variable or import still has a use once the statement is gone.
func isUsedElsewhere(id *ast.Ident, gone, scope ast.Node) bool {
	written := map[ast.Expr]bool{}
	for n := range ast.Preorder(scope) {
		for _, target := range targets(n) {
			written[target] = !is[*ast.Field](n) // a parameter or result needs no use
		}
	}
	return slices.ContainsFunc(variables(scope), func(other *ast.Ident) bool {
		return other.Name == id.Name && !written[other] && !within(other, gone)
	})
}
