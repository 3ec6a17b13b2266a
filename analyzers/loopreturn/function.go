package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
)

// function is a declared function or a literal.
type function struct {
	*pkg
	results *types.Tuple
	body    *ast.BlockStmt
	// writes lists the assignments to each variable and field, in source order.
	writes map[*types.Var][]write
}

// functionAround gives the innermost function among the nodes around a statement.
func (p *pkg) functionAround(around []ast.Node) *function {
	var body *ast.BlockStmt
	var signature types.Type
	for _, n := range around {
		switch n := n.(type) {
		case *ast.FuncDecl:
			body, signature = n.Body, p.info.TypeOf(n.Name)
		case *ast.FuncLit:
			body, signature = n.Body, p.info.TypeOf(n)
		}
	}
	if p.functions[body] == nil {
		f := &function{p, signature.(*types.Signature).Results(), body, map[*types.Var][]write{}}
		for n := range ast.Preorder(body) {
			if s, ok := n.(*ast.TypeSwitchStmt); ok && is[*ast.AssignStmt](s.Assign) {
				for _, clause := range s.Body.List { // each has a variable of its own
					assign := s.Assign.(*ast.AssignStmt)
					f.writes[p.info.Implicits[clause].(*types.Var)] = []write{{target: assign.Lhs[0], value: assign.Rhs[0], end: s.Body.Pos()}}
				}
			}
			for _, w := range p.writesBy(n) {
				f.writes[p.place(w.target)] = append(f.writes[p.place(w.target)], w)
			}
		}
		p.functions[body] = f
	}
	return p.functions[body]
}

func (f *function) returnsError() bool {
	return f.results.Len() > 0 && isError(f.results.At(f.results.Len()-1).Type())
}

// A write is an assignment, or the passing of an address to a call that fills it, as Scan does.
type write struct {
	target, value ast.Expr
	end           token.Pos // where it takes effect
	// commaOK is set for the last of several results. adds is set if the old value lives on, as in x += y.
	commaOK, adds bool
}

// writesBy lists the writes that a node makes itself.
func (p *pkg) writesBy(n ast.Node) (writes []write) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			value := n.Rhs[min(i, len(n.Rhs)-1)]
			call, isCall := value.(*ast.CallExpr)
			adds := (n.Tok != token.ASSIGN && n.Tok != token.DEFINE) || (isCall && p.builtin(call) == "append")
			writes = append(writes, write{target, value, n.End(), i >= len(n.Rhs) && i == len(n.Lhs)-1, adds})
		}
	case *ast.IncDecStmt:
		writes = append(writes, write{target: n.X, value: n.X, end: n.End(), adds: true})
	case *ast.CallExpr:
		for _, arg := range n.Args {
			if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND && (p.canFail(n) || p.usesStore(n)) {
				writes = append(writes, write{target: address.X, value: n, end: n.End()})
			}
		}
	}
	return slices.DeleteFunc(writes, func(w write) bool { return p.place(w.target) == nil || p.place(w.target).Name() == "_" })
}

// writesOf lists the loop's writes of v that take effect before pos.
func (l *loop) writesOf(v *types.Var, pos token.Pos) []write {
	writes := before(l.writes[v], pos)
	return writes[len(before(writes, l.body.Pos())):]
}

// lastWrite is the last of those, or nil.
func (l *loop) lastWrite(v *types.Var, pos token.Pos) *write {
	return lastBefore(l.writesOf(v, pos), pos)
}

func before(writes []write, pos token.Pos) []write {
	return writes[:sort.Search(len(writes), func(i int) bool { return writes[i].end > pos })]
}

func lastBefore(writes []write, pos token.Pos) *write {
	if writes = before(writes, pos); len(writes) > 0 {
		return &writes[len(writes)-1]
	}
	return nil
}
