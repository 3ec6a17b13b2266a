package loopreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// work is what a statement does for the current element.
type work uint8

const (
	noted     work = 1 << iota // a log line
	gathered                   // added to a local, for the code after the loop
	stored                     // written where it outlives the function
	acted                      // a call with an effect
	delivered                  // a send, or an act that can fail, is dispatched dynamically or is the element's own
)

// deeds is what a statement means when it stands in front of a return.
type deeds uint8

const (
	logged    deeds = 1 << iota
	tidies          // unlocks or closes, perhaps what the next iteration needs
	reports         // tells someone about this element
	concludes       // passes a failure on, or hands the element the function's business
)

// perform records a simple statement or a condition at the end of p.
func (l *loop) perform(n ast.Node, p path) path {
	var w work
	var d deeds
	switch s := n.(type) {
	case *ast.ExprStmt:
		if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok {
			w, d = l.call(call, true)
		}
	case *ast.GoStmt:
		l.spawns = true
		w, d = l.call(s.Call, true)
	case *ast.DeferStmt:
		d = tidies
	case *ast.SendStmt:
		w, d = l.send(s)
	case *ast.IncDecStmt:
		w, d = l.write(s.X, nil, true)
	case *ast.AssignStmt:
		w, d = l.assignment(s)
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				targets := make([]ast.Expr, len(spec.Names))
				for i, id := range spec.Names {
					targets[i] = id
				}
				l.assign(targets, spec.Values, false)
			}
		}
	case ast.Expr:
		w, d = l.callsIn(s, false)
	}
	l.effects[n] = w
	p.deeds |= d
	p.done |= w
	return p
}

func (l *loop) assignment(s *ast.AssignStmt) (w work, d deeds) {
	discarded := !slices.ContainsFunc(s.Lhs, func(e ast.Expr) bool { return !isBlank(e) })
	for _, value := range s.Rhs {
		cw, cd := l.callsIn(value, discarded)
		w, d = w|cw, d|cd
	}
	updates := s.Tok != token.ASSIGN && s.Tok != token.DEFINE
	for i, target := range s.Lhs {
		value := s.Rhs[min(i, len(s.Rhs)-1)]
		adds := updates
		if call, ok := value.(*ast.CallExpr); ok && l.builtin(call) == "append" {
			adds = true
			if call.Ellipsis.IsValid() {
				l.merged[l.root(call.Args[1])] = true
			}
		}
		if s.Tok == token.ADD_ASSIGN {
			if measured := l.lengthOf(value); measured != nil {
				value = measured
			}
			l.merged[l.root(value)] = true
		}
		if !adds && !l.isConstant(value) && !l.isBasic(target, types.IsBoolean) {
			l.cursors[l.variable(target)] = true
		}
		tw, td := l.write(target, value, adds)
		w, d = w|tw, d|td
	}
	l.assign(s.Lhs, s.Rhs, updates)
	return w, d
}

// write judges an assignment to target; adds says that it keeps what was there.
func (l *loop) write(target, value ast.Expr, adds bool) (work, deeds) {
	root := l.root(target)
	place := l.originOf(target).from
	_, isIndex := ast.Unparen(target).(*ast.IndexExpr)
	switch {
	case isBlank(target), declaredIn(root, l.stmt) && (l.variable(target) != nil || place&element == 0):
		return 0, 0
	case declaredIn(root, l.stmt), place&element != 0 && l.isField(target):
		return stored, concludes
	}
	d := concludes
	if (adds || isIndex) && (value != nil || !errorWords.in(lastName(target))) {
		d = reports
	}
	switch {
	case isError(l.info.TypeOf(target)), value == nil, (place|l.originOf(value).from)&element == 0:
		return 0, d
	case declaredIn(root, l.function.body), l.isResult(root):
		return gathered, d
	}
	return stored, d
}

func (l *loop) send(s *ast.SendStmt) (work, deeds) {
	channel, value := l.originOf(s.Chan).from, l.originOf(s.Value).from
	switch {
	case (channel|value)&element == 0:
		return 0, concludes
	case value&element == 0, isError(l.info.TypeOf(s.Value)):
		return acted | delivered, concludes
	}
	return acted | delivered, reports
}

// callsIn judges the outermost calls of an expression.
func (l *loop) callsIn(e ast.Expr, discarded bool) (w work, d deeds) {
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			if l.roleOf(n) == computes {
				return true
			}
			cw, cd := l.call(n, discarded)
			w, d = w|cw, d|cd
			return false
		}
		return true
	})
	return w, d
}

// call judges one call. If its results are discarded, it is made for its effect.
func (l *loop) call(call *ast.CallExpr, discarded bool) (work, deeds) {
	l.fill(call)
	if inner, ok := l.receiver(call).(*ast.CallExpr); ok {
		l.fill(inner)
	}
	role, forElement := l.roleOf(call), l.originOf(call).from&element != 0
	switch {
	case role == computes:
		return 0, 0
	case role == logs && announcesStop(call):
		return noted, concludes
	case role == logs:
		return noted, logged
	case role == aborts:
		return 0, concludes
	case role == releases && forElement && calleeName(call) == "Close":
		return acted, tidies
	case role == releases:
		return 0, tidies
	case !discarded && !l.canFail(call):
		return 0, 0
	case !forElement:
		return 0, concludes
	}
	l.spawns = l.spawns || calleeName(call) == "Go"
	w := acted
	if l.canFail(call) || l.originOf(call.Fun).from&element != 0 || typeutil.StaticCallee(l.info, call) == nil && l.builtin(call) == "" {
		w |= delivered
	}
	if discarded && !l.canFail(call) && calleeName(call) != "Go" && l.isScratch(l.variable(l.receiver(call))) || l.writesText(call) {
		w = gathered
	} else if results := l.resultsOf(call); !discarded && results.Len() > 1 && !l.reachesOut(call) {
		w = 0 // parses or looks up
	}
	if slices.ContainsFunc(call.Args, l.isBusiness) || !l.namesElement(call) {
		return w, concludes
	}
	return w, reports
}

// isScratch reports whether v is a value that the function, or one around it, builds up for itself.
func (l *loop) isScratch(v *types.Var) bool {
	if v == nil || v.Kind() != types.LocalVar || declaredIn(v, l.stmt) {
		return false
	}
	_, isValue := v.Type().Underlying().(*types.Struct)
	return isValue
}

func (l *loop) writesText(call *ast.CallExpr) bool {
	name := typeName(l.info.TypeOf(l.receiver(call)))
	return name == "strings.Builder" || name == "bytes.Buffer"
}

// reachesOut reports whether a call goes to the element, or to another system.
func (l *loop) reachesOut(call *ast.CallExpr) bool {
	return l.originOf(call.Fun).from&element != 0 || l.receiver(call) != nil || len(call.Args) > 0 && l.isContext(call.Args[0])
}

// isBusiness reports whether an argument is something of the function's own, such as a job to place or a response to write.
func (l *loop) isBusiness(arg ast.Expr) bool {
	v := l.variable(arg)
	return v != nil && v.Kind() != types.PackageVar && l.origins[v].from == 0 && !l.isContext(arg)
}

// namesElement reports whether a call says which element it is about: an error alone does not.
func (l *loop) namesElement(call *ast.CallExpr) bool {
	return l.originOf(call.Fun).from&element != 0 || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		return l.originOf(arg).from&element != 0 && !isError(l.info.TypeOf(arg)) && !isError(typeOf(l.root(arg)))
	})
}

func typeOf(v *types.Var) types.Type {
	if v == nil {
		return nil
	}
	return v.Type()
}
