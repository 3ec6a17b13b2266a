package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

func is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}

func within(inner, outer ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// contains reports whether n, or a node under it, satisfies match.
func contains(n ast.Node, match func(ast.Node) bool) bool {
	for inner := range ast.Preorder(n) {
		if match(inner) {
			return true
		}
	}
	return false
}

// block wraps statements for the functions that take one node.
func block(list []ast.Stmt) ast.Node { return &ast.BlockStmt{List: list} }

func oneOf(names string) func(string) bool {
	list := strings.Fields(names)
	return func(name string) bool { return slices.Contains(list, name) }
}

// nameOf returns the name of an identifier, and "" for any other node.
func nameOf(n ast.Node) string {
	if id, ok := n.(*ast.Ident); ok {
		return id.Name
	}
	return ""
}

// lastName returns the name of an identifier, or a selector's field.
func lastName(n ast.Node) string {
	if sel, ok := n.(*ast.SelectorExpr); ok {
		return sel.Sel.Name
	}
	return nameOf(n)
}

// methodName returns f for a call x.f(), and "" for any other node.
func methodName(n ast.Node) string {
	if call, ok := n.(*ast.CallExpr); ok && is[*ast.SelectorExpr](call.Fun) {
		return lastName(call.Fun)
	}
	return ""
}

// selector returns the x.f of a call that has a methodName.
func selector(call *ast.CallExpr) *ast.SelectorExpr { return call.Fun.(*ast.SelectorExpr) }

// rootName returns the variable that a path of fields, indexes and pointers starts from.
func rootName(e ast.Expr) string {
	switch x := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return rootName(x.X)
	case *ast.IndexExpr:
		return rootName(x.X)
	case *ast.StarExpr:
		return rootName(x.X)
	case *ast.UnaryExpr:
		return rootName(x.X)
	}
	return nameOf(ast.Unparen(e))
}

// holderOf returns x for x.f and x[i], and otherwise nil.
func holderOf(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return e.X
	case *ast.IndexExpr:
		return e.X
	}
	return nil
}

// isPath reports whether e is a variable or a chain of its fields.
func isPath(e ast.Expr) bool {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		return isPath(sel.X)
	}
	return is[*ast.Ident](e)
}

func same(a, b ast.Expr) bool { return types.ExprString(a) == types.ExprString(b) }

// addressed returns x for &x, and otherwise e.
func addressed(e ast.Expr) ast.Expr {
	if unary, ok := e.(*ast.UnaryExpr); ok && unary.Op == token.AND {
		return unary.X
	}
	return e
}

// isInert reports whether evaluating n makes no call and receives from no channel.
func isInert(n ast.Node) bool {
	return !contains(n, func(n ast.Node) bool { return is[*ast.CallExpr](n) || isReceive(n) })
}

func isReceive(n ast.Node) bool {
	unary, ok := n.(*ast.UnaryExpr)
	return ok && unary.Op == token.ARROW
}

// variables lists the identifiers under n, but for the fields of selectors.
func variables(n ast.Node) []*ast.Ident {
	var ids []*ast.Ident
	ast.PreorderStack(n, nil, func(n ast.Node, stack []ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if ok && len(stack) > 0 {
			sel, selected := stack[len(stack)-1].(*ast.SelectorExpr)
			ok = !selected || sel.Sel != id
		}
		if ok {
			ids = append(ids, id)
		}
		return true
	})
	return ids
}

func uses(n ast.Node, name string) bool {
	return slices.ContainsFunc(variables(n), func(id *ast.Ident) bool { return id.Name == name })
}

// targets lists what one node declares or assigns.
func targets(n ast.Node) []ast.Expr {
	var names []*ast.Ident
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		return slices.DeleteFunc([]ast.Expr{n.Key, n.Value}, func(e ast.Expr) bool { return e == nil })
	case *ast.ValueSpec:
		names = n.Names
	case *ast.Field:
		names = n.Names
	}
	exprs := make([]ast.Expr, len(names))
	for i, id := range names {
		exprs[i] = id
	}
	return exprs
}

// rebinds reports whether anything under n declares or assigns the name.
func rebinds(n ast.Node, name string) bool {
	return contains(n, func(n ast.Node) bool {
		return slices.ContainsFunc(targets(n), func(e ast.Expr) bool { return nameOf(e) == name })
	})
}

// freshName returns a name like base that scope does not use and that hides nothing predeclared.
func freshName(scope ast.Node, base string) string {
	name := base
	for i := 2; uses(scope, name) || token.IsKeyword(name) || types.Universe.Lookup(name) != nil; i++ {
		name = base + strconv.Itoa(i)
	}
	return name
}

// siblings returns the statement list that holds c directly, and c's place in it.
func siblings(c cursor) ([]ast.Stmt, int, bool) {
	var list []ast.Stmt
	switch parent := c.Parent().Node().(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	i := slices.IndexFunc(list, func(stmt ast.Stmt) bool { return stmt == c.Node() })
	return list, i, i >= 0
}

// enclosing returns the innermost node of type T that holds c, or nil.
func enclosing[T ast.Node](c cursor) T {
	var none T
	for outer := range c.Enclosing(none) {
		return outer.Node().(T)
	}
	return none
}

// declaration returns the top-level declaration that holds c.
func declaration(c cursor) ast.Node {
	for !is[*ast.File](c.Parent().Node()) {
		c = c.Parent()
	}
	return c.Node()
}

// statementsAfter lists the statements that follow c in its block.
func statementsAfter(c cursor) []cursor {
	var after []cursor
	for next, ok := c.NextSibling(); ok; next, ok = next.NextSibling() {
		after = append(after, next)
	}
	return after
}

func isLoop(n ast.Node) bool { return is[*ast.ForStmt](n) || is[*ast.RangeStmt](n) }

// hasGoto reports whether the order of a declaration's statements may not be the order in which they run.
func hasGoto(c cursor) bool {
	return contains(declaration(c), func(n ast.Node) bool {
		branch, ok := n.(*ast.BranchStmt)
		return ok && branch.Tok == token.GOTO
	})
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !holds(element) })
}
