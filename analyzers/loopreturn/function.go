package loopreturn

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A function is a declaration or a literal. The literals inside it are functions of their own.
type function struct {
	*packageInfo
	body    *ast.BlockStmt
	results *types.Tuple
}

// function returns nil unless n is a function with a body.
func (p *packageInfo) function(n ast.Node) *function {
	var body *ast.BlockStmt
	var typ types.Type
	switch n := n.(type) {
	case *ast.FuncDecl:
		body, typ = n.Body, p.info.TypeOf(n.Name)
	case *ast.FuncLit:
		body, typ = n.Body, p.info.TypeOf(n)
	}
	sig, ok := typ.(*types.Signature)
	if !ok || body == nil {
		return nil
	}
	return &function{packageInfo: p, body: body, results: sig.Results()}
}

// faults returns the returns that skip work, in source order.
func (f *function) faults() []*exit {
	var faults []*exit
	loops := f.loopsThatReturn()
	if len(loops) == 0 {
		return nil
	}
	tail := f.newTail()
	reported := map[*ast.ReturnStmt]bool{}
	for _, stmt := range slices.Backward(loops) { // an inner loop claims a return before its outer loop
		l := f.newLoop(stmt)
		if l == nil {
			continue
		}
		l.after = tail.after(stmt)
		for _, e := range l.findExits() {
			if !reported[e.stmt] && e.isFault() {
				reported[e.stmt] = true
				faults = append(faults, e)
			}
		}
	}
	slices.SortFunc(faults, func(a, b *exit) int { return int(a.stmt.Pos() - b.stmt.Pos()) })
	return faults
}

// loopsThatReturn lists the loops that hold a return of f, outer before inner.
func (f *function) loopsThatReturn() []ast.Stmt {
	var loops []ast.Stmt
	seen := map[ast.Node]bool{}
	ast.PreorderStack(f.body, nil, func(n ast.Node, stack []ast.Node) bool {
		if _, ok := n.(*ast.ReturnStmt); ok {
			for _, outer := range stack {
				if loopBody(outer) != nil && !seen[outer] {
					seen[outer] = true
					loops = append(loops, outer.(ast.Stmt))
				}
			}
		}
		_, isExpr := n.(ast.Expr)
		return !isExpr
	})
	return loops
}

func loopBody(n ast.Node) *ast.BlockStmt {
	switch n := n.(type) {
	case *ast.ForStmt:
		return n.Body
	case *ast.RangeStmt:
		return n.Body
	}
	return nil
}

// returned gives the values of a return; for a bare one, the named results.
// It returns nil where one call supplies several.
func (f *function) returned(ret *ast.ReturnStmt) []result {
	if len(ret.Results) != 0 && len(ret.Results) != f.results.Len() {
		return nil
	}
	values := make([]result, f.results.Len())
	for i := range values {
		v := f.results.At(i)
		if len(ret.Results) == 0 {
			values[i] = result{text: v.Name(), variable: v}
		} else {
			e := ret.Results[i]
			values[i] = result{text: types.ExprString(e), variable: f.variable(e), zero: f.isZero(e)}
			if strings.Contains(values[i].text, "…") { // ExprString left a literal's content out
				values[i].text = fmt.Sprint(e.Pos())
			}
		}
		values[i].isError = isError(v.Type())
	}
	return values
}

// A result is one returned value.
type result struct {
	text          string
	variable      *types.Var // set if the value is a plain variable
	zero, isError bool
}

// A tail knows what a function still does after any given position.
type tail struct {
	final    []result // what the function's last statement returns
	fails    bool     // that is always an error
	lastStep token.Pos
	lastSet  map[*types.Var]token.Pos
}

// A sequel is what follows a loop.
type sequel struct {
	*tail
	end   token.Pos
	steps bool // further work, which the loop may be a gate for
}

func (t *tail) after(loop ast.Stmt) sequel {
	return sequel{tail: t, end: loop.End(), steps: t.lastStep > loop.End()}
}

func (s sequel) sets(v *types.Var) bool { return s.lastSet[v] > s.end }

func (f *function) newTail() *tail {
	t := &tail{lastSet: map[*types.Var]token.Pos{}}
	if ret, ok := f.body.List[len(f.body.List)-1].(*ast.ReturnStmt); ok {
		t.final = f.returned(ret)
		t.fails = len(ret.Results) > 0 && f.isNewError(ret.Results[len(ret.Results)-1])
	}
	ast.Inspect(f.body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.SendStmt:
			t.lastStep = n.Pos()
		case *ast.AssignStmt:
			for _, lhs := range n.Lhs {
				if v := f.variable(lhs); v != nil {
					t.lastSet[v] = n.Pos()
					if n.Tok == token.ASSIGN && f.isConstant(n.Rhs[0]) {
						t.lastStep = n.Pos() // records the outcome, as for a deferred function
					}
				} else if !isBlank(lhs) {
					t.lastStep = n.Pos()
				}
			}
		case *ast.CallExpr:
			switch f.roleOf(n) {
			case logs:
				return false
			case acts, aborts:
				t.lastStep = n.Pos()
			}
		}
		return true
	})
	return t
}
