package fix

// Where a written record comes from. It is followed back through variables, ranges, the results of the program's
// functions and the parameters of unexported ones, to a load that is known to have succeeded.

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// A trail gathers what may happen to a record between its load and its write.
type trail struct {
	*program
	update *update
	model  *model
	// depth counts the calls that are being followed.
	depth int
	// changed holds the fields that may be assigned, and shared those whose referents other code may reach.
	changed, shared map[*types.Var]bool
	copied          bool // a copy of the whole record shares all referents
	followed        map[*types.Var]bool
}

const maxTrailDepth = 6

func newTrail(p *program, u *update, m *model) *trail {
	return &trail{
		program: p, update: u, model: m,
		changed: map[*types.Var]bool{}, shared: map[*types.Var]bool{}, followed: map[*types.Var]bool{},
	}
}

// recordVariable returns the local v of v, &v, v[i] or &v[i], or nil.
func (p *program) recordVariable(e ast.Expr) *types.Var {
	e = addressed(e)
	if element, ok := e.(*ast.IndexExpr); ok && under[*types.Slice](p.info.TypeOf(element.X)) != nil {
		e = element.X
	}
	if v := p.variable(e); isLocal(v) {
		return v
	}
	return nil
}

// arrives reports whether v holds a row that was loaded from the pool, when the call at use is made.
func (t *trail) arrives(v *types.Var, use cursor, pool path) bool {
	if v == nil || t.depth > maxTrailDepth || is[*ast.GoStmt](use.Parent().Node()) || is[*ast.DeferStmt](use.Parent().Node()) {
		return false
	}
	if !isParameter(v) {
		return pool.is(t.poolOfRecord(v, use))
	}
	// An exported function may get callers that mean to change the omitted column.
	function := functionOf(t.declared[v])
	decl, ok := function.Node().(*ast.FuncDecl)
	if !ok || decl.Name.IsExported() || t.isUsedUnbuilt(decl.Name.Name) || !t.runsInPlace(use, function) {
		return false
	}
	t.depth++
	defer func() { t.depth-- }()
	calls, complete := t.callers(function)
	if !complete || len(calls) == 0 || !t.followVariable(v) || t.mayWriteRow([]cursor{function}) {
		return false
	}
	return all(calls, func(c cursor) bool {
		call := c.Node().(*ast.CallExpr)
		argument := t.argumentFor(v, function, call)
		return argument != nil && t.arrives(t.recordVariable(argument), c, t.atCall(pool, function, call))
	})
}

// runsInPlace reports whether the node at c runs as a step of the function, and not in a closure that is kept for later.
func (t *trail) runsInPlace(c, function cursor) bool {
	for c = functionOf(c); c != function; c = functionOf(c) {
		if !t.isTransactionBody(c) {
			return false
		}
	}
	return !hasGoto(function)
}

// poolOfRecord returns the pool that a local's record was loaded from, before the node at use. It is nil if in doubt.
func (t *trail) poolOfRecord(v *types.Var, use cursor) path {
	name, ok := t.declared[v]
	if !ok || t.depth > maxTrailDepth || !t.runsInPlace(use, functionOf(name)) {
		return nil
	}
	if loop, ok := name.Parent().Node().(*ast.RangeStmt); ok {
		rows := t.recordVariable(loop.X)
		if rows == nil || !t.followVariable(v) {
			return nil
		}
		return t.poolOfRecord(rows, name.Parent())
	}
	for step := range use.Enclosing() {
		if _, _, listed := siblings(step); !listed || step.Node().Pos() < v.Pos() {
			continue
		}
		for stmt, ok := step, true; ok; stmt, ok = stmt.PrevSibling() {
			if load, found := t.loadIn(stmt, v); found {
				return t.poolOfLoad(v, load, use, between(stmt, use))
			}
		}
	}
	return nil
}

// between lists the code that may run after a statement and up to the node at use, which is in it or in a later sibling.
func between(first, use cursor) []cursor {
	code := []cursor{use}
	for step := use; step != first.Parent(); step = step.Parent() {
		if isLoop(step.Node()) {
			code = append(code, step)
		}
		for earlier, ok := step.PrevSibling(); ok && earlier.Node().Pos() > first.Node().Pos(); earlier, ok = earlier.PrevSibling() {
			code = append(code, earlier)
		}
	}
	return code
}

// loadIn finds the call that gives v a record, in a simple statement or in the head of an if statement.
func (t *trail) loadIn(stmt cursor, v *types.Var) (cursor, bool) {
	var found cursor
	stmt.Inspect(nil, func(c cursor) bool {
		switch n := c.Node().(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			return false
		case *ast.AssignStmt:
			if call, ok := n.Rhs[0].(*ast.CallExpr); ok && len(n.Lhs) == 2 && len(n.Rhs) == 1 && t.variable(n.Lhs[0]) == v {
				found = t.at(call)
			}
		case *ast.CallExpr:
			if t.destination(n) == v {
				found = c
			}
		}
		return found == cursor{}
	})
	return found, found != cursor{}
}

// loadModifiers names the calls that may precede each kind of load. None of them changes the table or the columns.
var loadModifiers = map[string]func(string) bool{
	gormPath: oneOf("WithContext Debug Where Or Not Order Limit Offset Preload"),
	bunPath:  oneOf("NewSelect Model Where WhereOr WherePK Order OrderExpr Limit Offset For"),
	xormPath: oneOf("Context ID Where And Or In OrderBy Asc Desc Limit ForUpdate"),
}

// destination returns the variable that a plain load of whole rows fills, or nil.
func (t *trail) destination(call *ast.CallExpr) *types.Var {
	_, calls := t.databaseChain(call)
	method := t.methodOf(t.update.orm, call)
	if method == "" || len(call.Args) == 0 {
		return nil
	}
	var into ast.Expr
	switch t.update.orm + " " + method {
	case gormPath + " First", gormPath + " Take", gormPath + " Last", gormPath + " Find", xormPath + " Get", xormPath + " Find":
		into = call.Args[0]
	case bunPath + " Scan":
		if named := (&update{calls: calls}).call("Model"); named != nil && len(call.Args) == 1 {
			into = named.Args[0]
		}
	}
	isPlain := all(calls[1:], func(earlier *ast.CallExpr) bool {
		if t.methodOf(gormPath, earlier) == "Model" {
			return types.Identical(pointee(t.info.TypeOf(earlier.Args[0])), t.model.typ)
		}
		return loadModifiers[t.update.orm](methodName(earlier))
	})
	if into == nil || !isPlain || !is[*ast.Ident](addressed(into)) {
		return nil
	}
	v := t.recordVariable(into)
	if v == nil || (method == "Find" && !isList(v)) { // Find of one record succeeds without a row
		return nil
	}
	return v
}

func isList(v *types.Var) bool { return under[*types.Slice](v.Type()) != nil }

// poolOfLoad checks one load of v, and the code that runs from there up to use.
func (t *trail) poolOfLoad(v *types.Var, load, use cursor, since []cursor) path {
	call := load.Node().(*ast.CallExpr)
	if !t.succeeded(v, load, use) || !t.followUses(v, call, use) || t.mayWriteRow(since) {
		return nil
	}
	if t.destination(call) == v {
		if !t.startsEmpty(v) || !t.isSameRow(call) {
			return nil
		}
		return t.poolOf(call)
	}
	t.depth++
	defer func() { t.depth-- }()
	return t.poolOfResult(call)
}

// poolOfResult returns the pool of the record that a function of the program returns on success.
func (t *trail) poolOfResult(call *ast.CallExpr) path {
	var pool path
	for _, callee := range t.callees(call) {
		for _, ret := range returns(callee) {
			results := ret.Node().(*ast.ReturnStmt).Results
			if t.fails(ret) || (len(results) == 2 && t.isNil(results[0])) {
				continue
			}
			var own path
			if len(results) == 2 && t.recordVariable(results[0]) != nil {
				own = t.poolOfRecord(t.recordVariable(results[0]), ret)
			} else if len(results) == 1 && t.depth <= maxTrailDepth {
				t.depth++
				own = t.poolOfResult(results[0].(*ast.CallExpr)) // one expression with two values
				t.depth--
			}
			if own = t.atCall(own, callee, call); own == nil || (pool != nil && !pool.is(own)) {
				return nil
			}
			pool = own
		}
	}
	return pool
}

// succeeded reports whether use is reached only with a row. After a miss, gorm's Save would insert one.
func (t *trail) succeeded(v *types.Var, load, use cursor) bool {
	call := load.Node().(*ast.CallExpr)
	if isList(v) && t.destination(call) == v {
		return true // what is in the list is a row
	}
	if t.methodOf(xormPath, call) == "" {
		previous, _ := use.PrevSibling()
		isAdjacent := use.Contains(load) || (previous != cursor{} && previous.Contains(load))
		return t.succeedsBefore(load, use) || (isAdjacent && t.returnsErrorOf(errorValue(load), use.Node()))
	}
	assign, ok := load.Parent().Node().(*ast.AssignStmt)
	if !ok || !t.succeedsBefore(load, use) {
		return false
	}
	isMiss := func(cond ast.Expr) bool { return negated(cond) != nil && same(negated(cond), assign.Lhs[0]) }
	h, handled := t.testsAfter(load, isMiss)
	return (handled && h.guards(use)) || t.sharesID(call) // then a miss updates nothing
}

// startsEmpty reports whether a variable is declared with a new record or none, and notes the fields of its literal.
func (t *trail) startsEmpty(v *types.Var) bool {
	var values []ast.Expr
	switch declaration := t.declared[v].Parent().Node().(type) {
	case *ast.ValueSpec:
		values = declaration.Values
	case *ast.AssignStmt:
		values = declaration.Rhs
	default:
		return false
	}
	if len(values) == 0 {
		return true
	}
	literal, ok := addressed(values[0]).(*ast.CompositeLit)
	if len(values) > 1 || !t.isAllocation(values[0]) {
		return false
	}
	if !ok { // make or new
		last := values[0].(*ast.CallExpr).Args
		return t.info.Types[last[0]].IsType() && (len(last) == 1 || t.isZero(last[1]))
	}
	fields := t.fieldsOf(literal)
	for field := range fields {
		if !slices.Contains(t.model.keys, field) {
			t.changed[field] = true
		}
	}
	return len(fields) == len(literal.Elts) && !slices.ContainsFunc(slices.Collect(maps.Keys(fields)), (*types.Var).Embedded)
}

// isSameRow reports whether the update is of the row that a load found, provided that the key stays as it is.
func (t *trail) isSameRow(load *ast.CallExpr) bool {
	return t.pinsKey(t.update, t.model) || t.sharesID(load)
}

// sharesID reports whether xorm's load and update both select by ID(id) alone, for a local id that does not change.
func (t *trail) sharesID(load *ast.CallExpr) bool {
	_, calls := t.databaseChain(load)
	byID := t.update.call("ID")
	if len(calls) != 2 || methodName(calls[1]) != "ID" || byID == nil || methodName(load) != "Get" {
		return false
	}
	id, record := t.variable(byID.Args[0]), t.destination(load)
	// xorm also filters by the fields that are set.
	hasConditions := t.uses[record][0].Node().Pos() < load.Pos() || contains(t.declared[record].Parent().Node(), func(n ast.Node) bool {
		literal, ok := n.(*ast.CompositeLit)
		return ok && len(literal.Elts) > 0
	})
	return isLocal(id) && id == t.variable(calls[1].Args[0]) && !hasConditions && !slices.ContainsFunc(t.uses[id], t.isWritten)
}
