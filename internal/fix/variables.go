package fix

// Where variables and fields get their values. A field stands for that field of every struct.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// isAssigned reports whether the expression at c is the target of a statement.
func isAssigned(c cursor) bool {
	switch kind, _ := c.ParentEdge(); kind {
	case edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return true
	case edge.ParenExpr_X:
		return isAssigned(c.Parent())
	}
	return false
}

// isAddressed reports whether the address of the expression at c is taken, be it for a method with a pointer receiver.
func (p *program) isAddressed(c cursor) bool {
	switch parent := c.Parent().Node().(type) {
	case *ast.ParenExpr:
		return p.isAddressed(c.Parent())
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SliceExpr:
		return under[*types.Array](p.info.TypeOf(parent.X)) != nil
	case *ast.SelectorExpr:
		method, ok := p.object(parent).(*types.Func)
		if !ok || parent.X != c.Node() || method.Signature().Recv() == nil {
			return false
		}
		return under[*types.Pointer](method.Signature().Recv().Type()) != nil && under[*types.Pointer](p.info.TypeOf(parent.X)) == nil
	}
	return false
}

// isWritten reports whether the variable at c may change there, as a whole or in a part that it holds by value.
func (p *program) isWritten(c cursor) bool {
	c = expression(c)
	if isAssigned(c) || p.isAddressed(c) {
		return true
	}
	t := p.info.TypeOf(c.Node().(ast.Expr))
	switch kind, _ := c.ParentEdge(); kind {
	case edge.SelectorExpr_X:
		return under[*types.Struct](t) != nil && p.isWritten(c.Parent())
	case edge.IndexExpr_X:
		return under[*types.Array](t) != nil && p.isWritten(c.Parent())
	case edge.ParenExpr_X:
		return p.isWritten(c.Parent())
	}
	return false
}

// mayChange reports whether e may have another value once the nodes have run.
func (p *program) mayChange(nodes []cursor, e ast.Expr) bool {
	operands := map[*types.Var]bool{}
	for n := range ast.Preorder(e) {
		if is[*ast.IndexExpr](n) || is[*ast.StarExpr](n) {
			return true // anything may hold that memory
		}
		operands[p.variable(n)] = true
	}
	delete(operands, nil)
	for v := range operands {
		if slices.ContainsFunc(p.uses[v], func(use cursor) bool { return isOperandOfAddress(expression(use)) }) {
			return true
		}
	}
	return p.mayRun(nodes, func(c cursor) bool {
		id, ok := c.Node().(*ast.Ident)
		return ok && operands[p.variable(id)] && isAssigned(expression(c))
	})
}

func isOperandOfAddress(c cursor) bool {
	parent, ok := c.Parent().Node().(ast.Expr)
	return ok && addressed(parent) != parent
}

// assignedValues lists what assignments, declarations and literals give a variable or field, but not what callers do.
// A call stands for each of its results. It fails if the variable may also get a value in some other way.
func (p *program) assignedValues(v *types.Var) (values []ast.Expr, complete bool) {
	name, ok := p.declared[v]
	if !ok {
		return nil, false
	}
	values = slices.Clone(p.literals[v])
	for _, use := range append([]cursor{name}, p.uses[v]...) {
		use = expression(use)
		var given []ast.Expr
		kind, i := use.ParentEdge()
		switch {
		case kind == edge.AssignStmt_Lhs:
			given = use.Parent().Node().(*ast.AssignStmt).Rhs
		case kind == edge.ValueSpec_Names:
			given = use.Parent().Node().(*ast.ValueSpec).Values
		case isAssigned(use) || isOperandOfAddress(use):
			return nil, false
		}
		if len(given) > 0 {
			values = append(values, given[min(i, len(given)-1)])
		}
	}
	return values, true
}

// isParameter reports whether v is a parameter or a receiver.
func isParameter(v *types.Var) bool { return v.Kind() == types.ParamVar || v.Kind() == types.RecvVar }

// A path names a variable and a chain of its fields, as s.repo.db does. It is nil for any other expression.
type path []types.Object

func (p *program) pathOf(e ast.Expr) path {
	v := p.variable(e)
	if v == nil {
		return nil
	}
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok && v.IsField() {
		return p.pathOf(sel.X).with(v)
	}
	return path{v}
}

func (base path) with(more ...types.Object) path {
	if base == nil {
		return nil
	}
	return slices.Concat(base, more)
}

func (base path) is(other path) bool { return base != nil && slices.Equal(base, other) }

// rootOf returns the variable that a chain of fields and indexes starts from, or nil.
func (p *program) rootOf(e ast.Expr) *types.Var {
	for holderOf(e) != nil {
		e = holderOf(e)
	}
	return p.variable(e)
}
