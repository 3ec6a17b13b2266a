package fix

// Whether any code can tell that a place is set after the fills of its value, and not before.
// A value that refers to itself, for one, finds itself through the place while it is being filled.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A window is the statements between a publication and the last fill of the published value.
type window struct {
	*program
	publication cursor
	fills       []cursor
	// place takes the value, and filled is how the fills spell that: as the place, or as a local.
	place, filled ast.Expr
}

func (w window) isUnobserved() bool {
	v := w.variable(w.place)
	if v == nil || isLocal(v) || w.isUsedUnbuilt(v.Name()) || w.isAliased(v) || w.mayMove() {
		return false
	}
	exits := slices.ContainsFunc(w.fills, func(stmt cursor) bool { return len(w.returnsIn(stmt)) > 0 })
	if exits && !w.failureIsHeeded(v) {
		return false
	}
	return !slices.ContainsFunc(w.fills, w.jumps) && !w.mayRunByName(w.fills, w.signals) && !w.mayRun(w.fills, w.observes)
}

// isAliased reports whether code may reach the place without naming it.
func (w window) isAliased(v *types.Var) bool {
	return slices.ContainsFunc(w.uses[v], func(use cursor) bool { return isOperandOfAddress(expression(use)) })
}

// mayMove reports whether the fills may change which place or which key the publication means.
func (w window) mayMove() bool {
	var operands []ast.Expr
	if owner, ok := w.place.(*ast.SelectorExpr); ok {
		operands = append(operands, owner.X)
	}
	switch stmt := w.publication.Node().(type) {
	case *ast.AssignStmt:
		if entry, ok := stmt.Lhs[0].(*ast.IndexExpr); ok {
			operands = append(operands, entry.Index)
		}
	case *ast.ExprStmt:
		arguments := stmt.X.(*ast.CallExpr).Args
		operands = append(operands, arguments[:len(arguments)-1]...)
	}
	return slices.ContainsFunc(operands, func(e ast.Expr) bool { return w.mayChange(w.fills, e) })
}

func (w window) isInFills(c cursor) bool {
	return slices.ContainsFunc(w.fills, func(stmt cursor) bool { return stmt.Contains(c) })
}

func (w window) returnsIn(stmt cursor) []cursor {
	return slices.DeleteFunc(returns(functionOf(w.publication)), func(ret cursor) bool { return !stmt.Contains(ret) })
}

// jumps reports whether a statement may skip the new publication, other than by failing.
func (w window) jumps(stmt cursor) bool {
	for c := range stmt.Preorder((*ast.BranchStmt)(nil), (*ast.LabeledStmt)(nil)) {
		branch, ok := c.Node().(*ast.BranchStmt)
		if !ok || branch.Label != nil {
			return true
		}
		if !slices.ContainsFunc(slices.Collect(c.Enclosing()), func(outer cursor) bool {
			return stmt.Contains(outer) && (isLoop(outer.Node()) || (branch.Tok != token.CONTINUE && is[*ast.CaseClause](outer.Node())))
		}) {
			return true
		}
	}
	return !all(w.returnsIn(stmt), w.fails)
}

// failureIsHeeded reports whether no code counts on the place after a failed fill, which now leaves it unset.
// Any other function that reads it must first call this one, and leave if that fails.
func (w window) failureIsHeeded(v *types.Var) bool {
	getter := functionOf(w.publication)
	calls, _ := w.callers(getter)
	return all(w.uses[v], func(use cursor) bool {
		reader := functionOf(use)
		if reader == getter || w.onlySets(expression(use)) {
			return true
		}
		return slices.ContainsFunc(calls, func(call cursor) bool { return w.succeedsBefore(call, use) })
	})
}

// onlySets reports whether a use of the place gives it a value, or drops one.
func (w window) onlySets(use cursor) bool {
	drops := w.builtin(use.Parent().Node()) == "delete" || w.methodOf("sync", use.Parent().Parent().Node()) == "Delete"
	return isAssigned(use) || is[*ast.KeyValueExpr](use.Parent().Node()) || w.isStore(use.Parent().Parent().Node()) || drops
}

// signals reports whether the node at c may tell another goroutine that the value is there, or runs at another time.
func (w window) signals(c cursor) bool {
	switch n := c.Node().(type) {
	case *ast.GoStmt, *ast.SendStmt, *ast.SelectStmt:
		return true
	case *ast.DeferStmt:
		return w.isInFills(c) && holds(n, w.filled)
	case *ast.CallExpr:
		if w.mutexOf(n) != nil {
			return w.isInFills(c) || w.freesCallersLock(c)
		}
		synchronizes := oneOf("sync sync/atomic")(packageOf(w.callee(n))) && !oneOf("Load Add")(methodName(n))
		return w.builtin(n) == "close" || (synchronizes && !w.isPartOfValue(selectorOperand(n)))
	case ast.Expr: // a ready flag, say
		return isAssigned(c) && !is[*ast.IncDecStmt](c.Parent().Node()) && w.isSharedPlace(n)
	}
	return false
}

func selectorOperand(call *ast.CallExpr) ast.Expr {
	if methodName(call) == "" {
		return call.Fun
	}
	return selector(call).X
}

// freesCallersLock reports whether a call unlocks a mutex that its own function has not locked.
func (w window) freesCallersLock(c cursor) bool {
	if method := methodName(c.Node()); method == "Lock" || method == "RLock" {
		return false
	}
	_, isOwn := w.locksHeld(c, maxCallerDepth)[w.mutexOf(c.Node())]
	return !isOwn
}

// isSharedPlace reports whether an assignment's target is a package's variable, or a field of the place's owner.
func (w window) isSharedPlace(target ast.Expr) bool {
	v := w.variable(target)
	if v == nil || isLocal(v) || v == w.variable(w.place) {
		return false
	}
	if !v.IsField() {
		return true
	}
	holder := target.(*ast.SelectorExpr).X
	if root := w.rootOf(holder); root != nil && !isLocal(root) {
		return !holds(holder, w.filled)
	}
	owner, ok := w.place.(*ast.SelectorExpr)
	return ok && types.Identical(pointee(w.info.TypeOf(holder)), pointee(w.info.TypeOf(owner.X)))
}

// isPartOfValue reports whether e is the value that is being filled, or a field of a value of its type.
func (w window) isPartOfValue(e ast.Expr) bool {
	field, ok := e.(*ast.SelectorExpr)
	return holds(e, w.filled) || (ok && types.Identical(pointee(w.info.TypeOf(field.X)), pointee(w.info.TypeOf(w.filled))))
}

// observes reports whether the node at c may read the place, or have other code read it.
func (w window) observes(c cursor) bool {
	if send, ok := c.Node().(*ast.SendStmt); ok {
		return w.mayRunByName(w.receiversOf(send.Chan), w.usesPlace)
	}
	if call, ok := c.Node().(*ast.CallExpr); ok && !w.hasMain && w.isIndirect(call) {
		fn := w.callee(call)
		return fn == nil || !w.isLibrary(fn) // a user of the library supplies the code
	}
	if w.isInFills(c) && w.filled == w.place && w.pathOf(w.place).is(w.pathAt(c)) {
		return false // it becomes the local
	}
	return w.usesPlace(c)
}

func (w window) pathAt(c cursor) path {
	e, _ := expression(c).Node().(ast.Expr)
	return w.pathOf(e)
}

// usesPlace reports whether the node at c is the place, another name for its map or cell, or all of its owner.
func (w window) usesPlace(c cursor) bool {
	v, place := w.variable(c.Node()), w.variable(w.place)
	if v == nil || !is[*ast.Ident](c.Node()) {
		return false
	}
	isKeyed := is[*ast.ExprStmt](w.publication.Node()) || is[*ast.IndexExpr](w.publication.Node().(*ast.AssignStmt).Lhs[0])
	if v == place || (isKeyed && isReference(place.Type()) && types.Identical(v.Type(), place.Type())) {
		return true
	}
	// A library may read the owner's fields by reflection, and a copy of the owner holds the place's value.
	owner, ok := w.place.(*ast.SelectorExpr)
	parent := expression(c).Parent().Node()
	isCopied := is[*ast.StarExpr](parent) || (under[*types.Struct](v.Type()) != nil && !is[*ast.SelectorExpr](parent))
	if !ok || !place.IsField() || (!isCopied && !w.isLibrary(w.callee(parent))) {
		return false
	}
	return w.holdsType(v.Type(), pointee(w.info.TypeOf(owner.X)))
}

// receiversOf returns the functions that may receive what is sent on a channel.
func (w window) receiversOf(channel ast.Expr) []cursor {
	var found []cursor
	sent := under[*types.Chan](w.info.TypeOf(channel))
	for _, c := range w.receivers {
		if sent == nil || types.Identical(w.receivesFrom(c.Node()).Elem(), sent.Elem()) {
			found = append(found, functionOf(c))
		}
	}
	return found
}
