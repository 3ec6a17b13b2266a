package fix

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// synchronizes names the calls by which a fill may show its progress to another goroutine.
var synchronizes = oneOf("Lock Unlock RLock RUnlock Store Swap CompareAndSwap Broadcast Signal Wait Go Do close")

// canPublishAfter reports whether nothing in the fills can tell that place is set after them, not before.
func (s *source) canPublishAfter(fills []ast.Stmt, place, filled ast.Expr) bool {
	r := reach{source: s, place: place, filled: filled, seen: map[*ast.FuncDecl]bool{}}
	safe := true
	ast.PreorderStack(block(fills), nil, func(n ast.Node, stack []ast.Node) bool {
		safe = safe && !leaves(n, stack) && !signals(n, filled, block(fills)) && !r.observes(n, stack)
		return safe
	})
	return safe
}

// leaves reports whether n jumps past the new publication, other than by failing.
func leaves(n ast.Node, stack []ast.Node) bool {
	switch n := n.(type) {
	case *ast.ReturnStmt:
		return !slices.ContainsFunc(stack, is[*ast.FuncLit]) && !fails(n, stack)
	case *ast.BranchStmt:
		return n.Label != nil || !slices.ContainsFunc(stack, func(outer ast.Node) bool {
			return is[*ast.ForStmt](outer) || is[*ast.RangeStmt](outer) || n.Tok != token.CONTINUE && is[*ast.CaseClause](outer)
		})
	}
	return is[*ast.LabeledStmt](n)
}

// fails reports whether a return gives a new error, or one that the enclosing if found not to be nil.
func fails(ret *ast.ReturnStmt, stack []ast.Node) bool {
	if len(ret.Results) == 0 {
		return false
	}
	last := ret.Results[len(ret.Results)-1]
	if call, ok := last.(*ast.CallExpr); ok && methodName(call) != "" {
		return methodName(call) == "Errorf" || nameOf(selector(call).X) == "errors" && methodName(call) == "New"
	}
	return strings.Contains(strings.ToLower(nameOf(last)), "err") && slices.ContainsFunc(stack, func(n ast.Node) bool {
		test, ok := n.(*ast.IfStmt)
		if !ok || !within(ret, test.Body) {
			return false
		}
		cond, ok := test.Cond.(*ast.BinaryExpr)
		return ok && cond.Op == token.NEQ && same(cond.X, last) && nameOf(cond.Y) == "nil"
	})
}

// signals reports whether n may tell another goroutine that the value is there, or runs at another time.
func signals(n ast.Node, filled ast.Expr, fills ast.Node) bool {
	switch n := n.(type) {
	case *ast.GoStmt, *ast.SendStmt, *ast.SelectStmt:
		return true
	case *ast.DeferStmt:
		return holds(n, filled)
	case *ast.CallExpr:
		return synchronizes(lastName(n.Fun))
	case *ast.AssignStmt: // of a ready flag, say
		return slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool {
			if holds(target, filled) || !isPath(target) || n.Tok != token.ASSIGN {
				return false
			}
			if is[*ast.Ident](target) {
				return nameOf(n.Rhs[0]) == "true"
			}
			return !rebinds(fills, rootName(target))
		})
	}
	return false
}

// A reach finds the calls of a fill that may read the place: a value that refers to itself relies on the early publication.
type reach struct {
	*source
	place, filled ast.Expr
	seen          map[*ast.FuncDecl]bool
}

func (r reach) observes(n ast.Node, stack []ast.Node) bool {
	if id, ok := n.(*ast.Ident); ok && !is[*ast.Ident](r.place) && id.Name == rootName(r.place) {
		return !is[*ast.SelectorExpr](stack[len(stack)-1]) // the owner is handed on
	}
	call, ok := n.(*ast.CallExpr)
	return ok && r.mayRead(call, rootName(r.place))
}

// mayRead judges a call in a function that knows the place's owner by the given name.
func (r reach) mayRead(call *ast.CallExpr, owner string) bool {
	name, isMethod, global := lastName(call.Fun), methodName(call) != "", is[*ast.Ident](r.place)
	if name == "" || isPredeclared(call) {
		return is[*ast.IndexExpr](call.Fun)
	}
	if declared := r.functionsNamed(name, isMethod); len(declared) > 0 {
		return slices.ContainsFunc(declared, r.reads)
	}
	if !isMethod {
		return global && !r.declares(name)
	}
	receiver := selector(call).X
	return (owner != "" && nameOf(receiver) == owner || global && same(receiver, r.filled)) && !r.declares(name)
}

// reads reports whether fn, or a function that it calls, may use the place.
func (r reach) reads(fn *ast.FuncDecl) bool {
	if r.seen[fn] {
		return false
	}
	r.seen[fn] = true
	return mentions(fn.Body, lastName(r.place)) || contains(fn.Body, func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		return ok && r.mayRead(call, pointerReceiver(fn))
	})
}

// declares reports whether the file has a type or a struct field of that name, so that it is no function of another file.
func (s *source) declares(name string) bool {
	return contains(s.file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.TypeSpec:
			return n.Name.Name == name
		case *ast.StructType:
			return rebinds(n, name)
		}
		return false
	})
}
