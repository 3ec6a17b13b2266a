package fix

// Searches of all the code that some statements may run.

import (
	"go/ast"
	"go/types"
	"slices"
)

// mayRun reports whether the nodes, or any code that they may run, hold a node that satisfies match.
func (p *program) mayRun(nodes []cursor, match func(cursor) bool) bool {
	return search{enters: p.mayEnter}.finds(nodes, match)
}

// mayRunInTurn is mayRun without the goroutines that the code starts.
func (p *program) mayRunInTurn(nodes []cursor, match func(cursor) bool) bool {
	return search{enters: p.mayEnter, skipsGo: true}.finds(nodes, match)
}

// mayRunByName is mayRun for only the functions that are called by name.
func (p *program) mayRunByName(nodes []cursor, match func(cursor) bool) bool {
	return search{enters: func(n ast.Node) []cursor {
		if fn := p.callee(n); fn != nil && !isAbstract(fn) {
			return p.bodies(fn)
		}
		return nil
	}}.finds(nodes, match)
}

func (p *program) mayEnter(n ast.Node) []cursor {
	switch n := n.(type) {
	case *ast.Ident: // a function that is named may be called
		if fn, ok := p.object(n).(*types.Func); ok {
			return p.bodies(fn)
		}
	case *ast.RangeStmt:
		return p.valuesOf(p.info.TypeOf(n.X))
	case *ast.CallExpr:
		return remembered(p.entered, n, func(n *ast.CallExpr) []cursor {
			if fn := p.callee(n); p.isLibrary(fn) {
				return p.callbacks(n, fn)
			}
			return p.callees(n)
		})
	}
	return nil
}

// A search walks code, and each function that the code enters, once.
type search struct {
	enters  func(ast.Node) []cursor
	skipsGo bool
}

func (s search) finds(start []cursor, match func(cursor) bool) (found bool) {
	queue, seen := slices.Clone(start), map[cursor]bool{}
	for i := 0; i < len(queue) && !found; i++ {
		queue[i].Inspect(nil, func(c cursor) bool {
			if found = found || match(c); found {
				return false
			}
			for _, body := range s.enters(c.Node()) {
				if !seen[body] {
					seen[body], queue = true, append(queue, body)
				}
			}
			return !s.skipsGo || !is[*ast.GoStmt](c.Node())
		})
	}
	return found
}
