package fix

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/racevet/racevet/internal/finding"
)

// A lookup is "value, found := m.Load(key)" with the if statement that tests found.
type lookup struct {
	call         *ast.CallExpr
	value, found string
	test         inspector.Cursor
	onMiss       bool // the test is !found
}

// loadOrStore makes a sync.Map's Store yield to a value that arrived after the Load.
func (s *source) loadOrStore(fix *finding.Fix) []Edit {
	store, storeCall, stores := s.findCall(fix.At, oneOf("Store"))
	load, loadCall, loads := s.findCall(fix.Other, oneOf("Load"))
	if !stores || !loads || !sameFile(fix.At, fix.Other) || len(storeCall.Args) != 2 || len(loadCall.Args) != 1 ||
		!isInert(selector(loadCall).X) || !same(selector(loadCall).X, selector(storeCall).X) ||
		!isInert(loadCall.Args[0]) || s.text(loadCall.Args[0]) != s.text(storeCall.Args[0]) {
		return nil
	}
	l, ok := lookupAt(load)
	list, i, listed := siblings(store.Parent())
	if !ok || !listed || !is[*ast.ExprStmt](list[i]) {
		return nil
	}
	test := l.test.Node().(*ast.IfStmt)
	if l.onMiss {
		if store.Parent().Parent().Node() != test.Body {
			return nil
		}
		return s.storeOnMiss(l, list, i, storeCall)
	}
	j := slices.Index(list, ast.Stmt(test))
	if j < 0 || j > i {
		return nil
	}
	return s.repeatHit(l, list[j+1:i], storeCall)
}

func lookupAt(load inspector.Cursor) (lookup, bool) {
	assign, ok := load.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 2 || len(assign.Rhs) != 1 || assign.Tok != token.DEFINE {
		return lookup{}, false
	}
	l := lookup{call: load.Node().(*ast.CallExpr), value: nameOf(assign.Lhs[0]), found: nameOf(assign.Lhs[1]), test: load.Parent().Parent()}
	if !is[*ast.IfStmt](l.test.Node()) {
		if l.test, ok = load.Parent().NextSibling(); !ok {
			return l, false
		}
	}
	test, ok := l.test.Node().(*ast.IfStmt)
	if !ok || test.Init != nil && test.Init != assign || changes(assign, l.call) {
		return l, false
	}
	cond := test.Cond
	if not, ok := cond.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		cond, l.onMiss = not.X, true
	}
	return l, nameOf(cond) == l.found
}

// repeatHit serves "if found { leave }; build; Store": whoever loses at the Store leaves in the same way.
func (s *source) repeatHit(l lookup, between []ast.Stmt, store *ast.CallExpr) []Edit {
	test := l.test.Node().(*ast.IfStmt)
	hit := test.Body
	if test.Else != nil || len(hit.List) == 0 || contains(hit, is[*ast.LabeledStmt]) || !onlyBuilds(between, "") || !isBuild(store.Args[1]) {
		return nil
	}
	if last := hit.List[len(hit.List)-1]; !is[*ast.ReturnStmt](last) && !is[*ast.BranchStmt](last) {
		return nil
	}
	hidden := slices.ContainsFunc(variables(hit), func(id *ast.Ident) bool {
		return id.Name != l.value && id.Name != l.found && rebinds(block(between), id.Name)
	})
	if hidden || changes(block(between), l.call) {
		return nil
	}
	value := l.value
	if !uses(hit, value) {
		value = "_"
	}
	return []Edit{
		s.insert(store.Pos(), fmt.Sprintf("if %s, %s := ", value, l.found)),
		s.replace(selector(store).Sel, "LoadOrStore"),
		s.insert(store.End(), fmt.Sprintf("; %s %s", l.found, s.copyOf(hit))),
	}
}

// copyOf gives a block's text without the comment after its opening brace, which is about the line it stands on.
func (s *source) copyOf(b *ast.BlockStmt) string {
	text := s.text(b)
	end := strings.IndexAny(text, "\r\n")
	if end > 0 && strings.HasPrefix(strings.TrimSpace(text[1:end]), "//") {
		return "{" + text[end:]
	}
	return text
}

// storeOnMiss serves "if !found { ... Store ... }", where the Store is miss[i].
func (s *source) storeOnMiss(l lookup, miss []ast.Stmt, i int, store *ast.CallExpr) []Edit {
	stored := store.Args[1]
	if nameOf(stored) == l.value && i == len(miss)-1 {
		// The code after the test uses the variable, which now takes the winner's value, and must not learn who built it.
		test, scope := l.test.Node().(*ast.IfStmt), l.test.Parent().Node()
		reread := slices.ContainsFunc(variables(scope), func(id *ast.Ident) bool { return id.Name == l.found && id.Pos() > test.End() })
		if reread || test.Else != nil || !onlyBuilds(miss[:i], l.value) || changes(block(miss[:i]), l.call) {
			return nil
		}
		return []Edit{s.insert(store.Pos(), l.value+", _ = "), s.replace(selector(store).Sel, "LoadOrStore")}
	}
	own, alone := s.lineOf(miss[i])
	if i > 0 || len(miss) == 1 || l.value != "_" || !alone || !isInert(stored) || uses(stored, l.found) || s.hasComment(store) {
		return nil
	}
	removal := Edit{Start: own.start, End: own.end}
	if comment := strings.TrimLeft(string(s.src[s.tokens.Offset(store.End()):own.end]), " \t"); comment != own.lineBreak {
		removal.Text = own.indent + comment
	}
	return []Edit{s.replace(selector(l.call).Sel, "LoadOrStore"), s.insert(l.call.Args[0].End(), ", "+s.text(stored)), removal}
}

// onlyBuilds reports whether the statements do no more than make new values, in new locals or in the variable into.
func onlyBuilds(list []ast.Stmt, into string) bool {
	for i, stmt := range list {
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != 1 || !isBuild(assign.Rhs[0]) {
			return false
		}
		target := rootName(assign.Lhs[0])
		if defines := assign.Tok == token.DEFINE; defines && target == into || !defines && target != into && !rebinds(block(list[:i]), target) {
			return false
		}
	}
	return true
}

// isBuild reports whether a value can be thrown away unused: it calls only make, new and constructors.
func isBuild(e ast.Expr) bool {
	return !contains(e, func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			return isReceive(n)
		}
		name := lastName(call.Fun)
		return !isPredeclared(call) && !strings.HasPrefix(strings.ToLower(name), "new") && name != "Now"
	})
}
