package fix

// Which mutexes are held at a place. A mutex is known by its variable or field.

import (
	"go/ast"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
)

// A lockSet maps each held mutex to whether it is held for writing.
type lockSet map[*types.Var]bool

// maxCallerDepth bounds how far up the callers are asked for their locks.
const maxCallerDepth = 4

// mutexOf returns the mutex that a call of Lock, Unlock or the like works on, or nil.
func (p *program) mutexOf(n ast.Node) *types.Var {
	if !oneOf("Lock RLock Unlock RUnlock")(p.methodOf("sync", n)) {
		return nil
	}
	sel := selector(n.(*ast.CallExpr))
	mutex, holder := p.variable(sel.X), p.info.TypeOf(sel.X)
	steps := p.info.Selections[sel].Index()
	for _, i := range steps[:len(steps)-1] { // to an embedded mutex
		mutex = structOf(holder).Field(i).Origin()
		holder = mutex.Type()
	}
	return mutex
}

// locksHeld returns the mutexes that are sure to be held at c: by its function, or by all callers of an unexported one.
func (p *program) locksHeld(c cursor, depth int) lockSet {
	function, held := functionOf(c), lockSet{}
	if decl, ok := function.Node().(*ast.FuncDecl); ok && !decl.Name.IsExported() && depth < maxCallerDepth {
		if calls, complete := p.callers(function); complete {
			held = p.locksHeldAtAll(calls, depth+1)
		}
	}
	function.Inspect(nil, func(step cursor) bool {
		n := step.Node()
		if mutex := p.mutexOf(n); mutex != nil && n.Pos() < c.Node().Pos() {
			if method := methodName(n); method == "Unlock" || method == "RUnlock" {
				delete(held, mutex)
			} else if step.Parent().Parent().Contains(c) { // it is on every way to c
				held[mutex] = method == "Lock"
			}
		}
		branch, isBlock := n.(*ast.BlockStmt)
		isAside := is[*ast.DeferStmt](n) || is[*ast.FuncLit](n) || (isBlock && p.leaves(branch))
		return !isAside || step.Contains(c)
	})
	return held
}

func (p *program) locksHeldAtAll(calls []cursor, depth int) lockSet {
	common := lockSet{}
	for i, call := range calls {
		held := p.locksHeld(call, depth)
		if is[*ast.GoStmt](call.Parent().Node()) || is[*ast.DeferStmt](call.Parent().Node()) {
			return lockSet{}
		}
		if i == 0 {
			common = held
		}
		maps.DeleteFunc(common, func(mutex *types.Var, writing bool) bool {
			also, ok := held[mutex]
			return !ok || also != writing
		})
	}
	return common
}

// mayBeLocked reports whether the function that holds c, or any caller of it in its package, takes a lock of any kind.
func (p *program) mayBeLocked(c cursor) bool {
	pkg := p.packageAt(c)
	queue := []cursor{functionOf(c)}
	for i := 0; i < len(queue); i++ {
		function := queue[i]
		if p.mayRunByName(queue[i:i+1], func(c cursor) bool { return acquires(methodName(c.Node())) || p.methodOf("sync", c.Node()) == "Do" }) {
			return true
		}
		calls, _ := p.callers(function)
		if is[*ast.FuncLit](function.Node()) {
			calls = append(calls, function)
		}
		for _, call := range calls {
			if caller := functionOf(call); p.packageAt(call) == pkg && !slices.Contains(queue, caller) {
				queue = append(queue, caller)
			}
		}
	}
	return false
}

// packageAt stands for the package that holds c.
func (p *program) packageAt(c cursor) string { return filepath.Dir(p.fset.File(c.Node().Pos()).Name()) }
