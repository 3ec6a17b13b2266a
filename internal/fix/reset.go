package fix

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
)

var isZeroValue = oneOf(`nil false 0 ""`)

// resetDerived zeroes the cached fields right after a setter's write, and so under the same lock.
func (s *source) resetDerived(fix *finding.Fix) []Edit {
	c, ok := s.find(fix.At, func(n ast.Node) bool {
		return is[*ast.AssignStmt](n) || is[*ast.IncDecStmt](n) || is[*ast.ExprStmt](n)
	})
	if !ok || len(fix.Names) == 0 {
		return nil
	}
	setter := enclosing[*ast.FuncDecl](c)
	recv := pointerReceiver(setter)
	if _, _, listed := siblings(c); !listed || recv == "" || !uses(c.Node(), recv) || rebinds(setter.Body, recv) {
		return nil
	}
	held := locksHeld(setter, c.Node())
	var resets []string
	for _, name := range fix.Names {
		field, zero, _ := strings.Cut(name, "=")
		if !token.IsIdentifier(field) || readsAfter(setter, c.Node(), field) || !s.mayWrite(field, held) {
			return nil
		}
		switch {
		case zero == "clear" && !rebinds(setter, "clear") && len(s.functionsNamed("clear", false)) == 0:
			resets = append(resets, "clear("+recv+"."+field+")")
		case isZeroValue(zero):
			resets = append(resets, recv+"."+field+" = "+zero)
		default:
			return nil
		}
	}
	return []Edit{s.insertAfter(c.Node(), resets...)}
}

// pointerReceiver returns the name of a method's receiver, if writes through it last.
func pointerReceiver(fn *ast.FuncDecl) string {
	if fn == nil || fn.Recv == nil || len(fn.Recv.List) != 1 {
		return ""
	}
	if recv := fn.Recv.List[0]; len(recv.Names) == 1 && is[*ast.StarExpr](recv.Type) {
		return recv.Names[0].Name
	}
	return ""
}

// readsAfter reports whether the function goes on to use the field, and would see the reset.
func readsAfter(fn *ast.FuncDecl, write ast.Node, field string) bool {
	return contains(fn.Body, func(n ast.Node) bool { return n.Pos() > write.End() && selects(n, field) })
}

func selects(n ast.Node, field string) bool { return is[*ast.SelectorExpr](n) && lastName(n) == field }

// locksHeld names the mutexes that fn has locked, and not unlocked, above a node.
func locksHeld(fn *ast.FuncDecl, at ast.Node) map[string]bool {
	held := map[string]bool{}
	ast.PreorderStack(fn.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		if method := methodName(n); (method == "Lock" || method == "Unlock") && n.Pos() < at.Pos() {
			held[lastName(selector(n.(*ast.CallExpr)).X)] = method == "Lock"
		}
		sideBranch := is[*ast.BlockStmt](n) && !within(at, n)
		return !sideBranch && !is[*ast.DeferStmt](n)
	})
	return held
}

// mayWrite reports whether the held locks cover each function of the file that uses the field under a lock.
func (s *source) mayWrite(field string, held map[string]bool) bool {
	return !slices.ContainsFunc(s.file.Decls, func(decl ast.Decl) bool {
		if !contains(decl, func(n ast.Node) bool { return selects(n, field) }) {
			return false
		}
		return contains(decl, func(n ast.Node) bool {
			method := methodName(n)
			return (method == "Lock" || method == "RLock") && !held[lastName(selector(n.(*ast.CallExpr)).X)]
		})
	})
}

// functionsNamed lists the file's methods, or its plain functions, that have the name.
func (s *source) functionsNamed(name string, methods bool) []*ast.FuncDecl {
	var found []*ast.FuncDecl
	for _, decl := range s.file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.Name == name && (fn.Recv != nil) == methods && fn.Body != nil {
			found = append(found, fn)
		}
	}
	return found
}
