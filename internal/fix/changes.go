package fix

// Which fields of a record may change. Every use of its variable is classed, whatever the order in which they run:
// it reads or writes a field, it hands the record to code that is classed in turn, or it is not understood.

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// mayDiffer reports whether the write may store another value for a field than the loaded one, or store it in another row.
func (t *trail) mayDiffer(field *types.Var) bool {
	for _, other := range t.model.fields {
		isUsed := t.changed[other] || t.shared[other] || t.copied
		if (t.changed[other] && slices.Contains(t.model.keys, other)) || (isUsed && t.model.mayFollowAssociation(field, other)) {
			return true
		}
	}
	isReference := under[*types.Pointer](field.Type()) != nil
	return t.changed[field] || (isReference && (t.shared[field] || t.copied))
}

// followUses classes the uses of v that may run before the node at until, but for those of the load itself.
// It fails if the record may get into the hands of unknown code.
func (t *trail) followUses(v *types.Var, load *ast.CallExpr, until cursor) bool {
	repeats := slices.ContainsFunc(slices.Collect(until.Enclosing()), func(outer cursor) bool {
		return isLoop(outer.Node()) && outer != until && outer.Node().Pos() > v.Pos()
	})
	return all(t.uses[v], func(use cursor) bool {
		n := use.Node()
		switch {
		case n.Pos() > until.Node().End() && !repeats:
			return true
		case t.isOperandOfLoad(use, load):
			return true
		case n.Pos() < load.Pos() && t.setsKey(use, until):
			return true // it tells the load which row to find
		}
		return t.follow(use, true)
	})
}

// isOperandOfLoad reports whether a use is where the load puts its record.
func (t *trail) isOperandOfLoad(use cursor, load *ast.CallExpr) bool {
	if isOperandOfAddress(use) {
		use = use.Parent()
	}
	parent := use.Parent().Node()
	return (isAssigned(use) && parent == t.at(load).Parent().Node()) || (t.isDatabaseCall(parent) && within(parent, load))
}

func (t *trail) setsKey(use, until cursor) bool {
	field := use.Parent()
	return slices.Contains(t.model.keys, t.variable(field.Node())) && isAssigned(field) && functionOf(use) == functionOf(until)
}

// followVariable classes all uses of a parameter or a range's variable that holds the record.
func (t *trail) followVariable(v *types.Var) bool {
	if v == nil || t.followed[v] {
		return true
	}
	t.followed[v] = true
	return all(t.uses[v], func(use cursor) bool { return t.follow(use, false) })
}

// follow classes one expression that is the record, a pointer to it, a struct that it embeds, or a list of records.
// Only the record's owner may return it.
func (t *trail) follow(c cursor, isOwner bool) bool {
	parent, typ := c.Parent(), t.info.TypeOf(c.Node().(ast.Expr))
	kind, i := c.ParentEdge()
	switch {
	case isAssigned(c):
		return false
	case kind == edge.ParenExpr_X, kind == edge.StarExpr_X, kind == edge.IndexExpr_X, isOperandOfAddress(c):
		return t.follow(parent, isOwner)
	case kind == edge.SelectorExpr_X:
		return t.followMember(parent, isOwner)
	case kind == edge.CallExpr_Args && slices.Contains(t.update.calls, parent.Node().(*ast.CallExpr)):
		return true
	case kind == edge.ReturnStmt_Results && isOwner:
		return is[*ast.FuncDecl](functionOf(c).Node()) // a closure's caller would be a second holder
	case kind == edge.BinaryExpr_X, kind == edge.BinaryExpr_Y, t.builtin(parent.Node()) == "len":
		return true
	case kind == edge.RangeStmt_X:
		loop := parent.Node().(*ast.RangeStmt)
		return loop.Value == nil || (loop.Tok == token.DEFINE && t.followVariable(t.variable(loop.Value)))
	case kind == edge.CallExpr_Args && onlyLooks(t.callee(parent.Node())):
		return true
	case under[*types.Struct](typ) != nil:
		t.copied = true
		return true
	case kind == edge.CallExpr_Args:
		return t.followArgument(parent.Node().(*ast.CallExpr), i)
	}
	return false
}

// onlyLooks reports whether a library function reads its arguments and keeps none. It may call their hooks.
func onlyLooks(fn *types.Func) bool {
	switch packageOf(fn) {
	case "fmt":
		return printsText(fn.Name())
	case "encoding/json":
		return oneOf("Marshal MarshalIndent Encode")(fn.Name())
	}
	return packageOf(fn) == "log"
}

var printsText = regexp.MustCompile(`^(Print|Sprint|Fprint)`).MatchString

func (t *trail) followMember(c cursor, isOwner bool) bool {
	if method, ok := t.object(c.Node()).(*types.Func); ok {
		return t.followMethod(method)
	}
	field := t.variable(c.Node())
	if field.Embedded() && under[*types.Struct](field.Type()) != nil {
		return t.follow(c, isOwner)
	}
	// Under "if r.Note != nil" or in "text := *r.Note", the pointer goes nowhere.
	kind, _ := c.ParentEdge()
	isRead := kind == edge.BinaryExpr_X || (kind == edge.StarExpr_X && !t.isWritten(c.Parent()))
	t.changed[field] = t.changed[field] || t.isWritten(c)
	t.shared[field] = t.shared[field] || !isRead
	return true
}

func (t *trail) followMethod(method *types.Func) bool {
	receiver := method.Signature().Recv()
	if under[*types.Pointer](receiver.Type()) == nil {
		t.copied = true
		return true
	}
	return !t.isLibrary(method) && t.followVariable(receiver)
}

func (t *trail) followArgument(call *ast.CallExpr, i int) bool {
	callees := t.callees(call)
	return len(callees) > 0 && !t.isLibrary(t.callee(call)) && all(callees, func(callee cursor) bool {
		parameters := t.signature(callee).Params()
		return len(call.Args) == parameters.Len() && types.Identical(parameters.At(i).Type(), t.info.TypeOf(call.Args[i])) &&
			t.followVariable(parameters.At(i))
	})
}

// isHook matches the methods that an ORM, a logger, fmt or encoding/json calls on a value.
var isHook = regexp.MustCompile(`^(Before|After|Scan|Marshal|Gorm)|^(TableName|String|GoString|Format|Error|LogValue)$`).MatchString

// followHooks classes the record's hooks. It fails on one that uses the statement, by which it can set any column.
func (t *trail) followHooks() bool {
	for _, name := range []string{"BeforeSave", "BeforeUpdate", "BeforeAppendModel", "AfterFind", "AfterLoad", "AfterScanRow"} {
		if t.isUsedUnbuilt(name) {
			return false
		}
	}
	return all(methodsOf(t.model.typ), func(method *types.Func) bool {
		if !isHook(method.Name()) || isOtherHook(method.Name()) {
			return true
		}
		for parameter := range method.Signature().Params().Variables() {
			if isDatabasePackage(packageOf(typeName(parameter.Type()))) && !all(t.uses[parameter], isSwitchedOn) {
				return false
			}
		}
		return !t.isLibrary(method) && t.followMethod(method) && !t.mayWriteRow(t.bodies(method))
	})
}

// isOtherHook matches the hooks that neither a load nor an update runs.
var isOtherHook = regexp.MustCompile(`^(Before|After)(Create|Insert|Delete)`).MatchString

// isSwitchedOn reports whether a use is the q of "switch q.(type)", by which bun's hooks tell an update from an insert.
func isSwitchedOn(use cursor) bool {
	assertion, ok := use.Parent().Node().(*ast.TypeAssertExpr)
	return ok && assertion.Type == nil && is[*ast.ExprStmt](use.Parent().Parent().Node())
}
