package fix

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
)

var (
	begins = oneOf("Begin BeginTx Beginx BeginTxx MustBegin MustBeginTx Transaction RunInTx BeginFunc BeginTxFunc")
	// finishesWrite names the calls that run a statement and leave nothing open.
	finishesWrite = oneOf(`Exec ExecContext NamedExec NamedExecContext Scan CopyFrom
		Create CreateInBatches Save Update Updates UpdateColumn UpdateColumns Delete Insert InsertOne`)
	takesSQL     = oneOf("Exec ExecContext NamedExec NamedExecContext QueryRow QueryRowContext Raw NewRaw")
	changesRows  = oneOf("INSERT UPDATE DELETE REPLACE") // other statements may commit, or refuse a transaction
	leavesRows   = oneOf("Query QueryContext Queryx QueryxContext NamedQuery NamedQueryContext Rows SendBatch")
	changesTable = oneOf("NewCreateTable NewDropTable NewTruncateTable NewCreateIndex NewDropIndex NewAddColumn NewDropColumn Migrator")
)

// A transaction is one that a function begins and names.
type transaction struct {
	*program
	pool ast.Expr
	name *ast.Ident
	// scope holds the statements in which it is open: a closure's, or those from the begin to the commit.
	scope     []cursor
	isClosure bool
}

// useTx sends a write through the transaction, in place of the pool that it was begun on.
// The type check then tells whether the transaction has the method.
func (s *source) useTx(fix *finding.Fix) []finding.Edit {
	begin, beginCall, ok := s.findCall(fix.Other, begins)
	if !ok || !sameFile(fix.At, fix.Other) || !isDatabasePackage(packageOf(s.callee(beginCall))) || hasGoto(begin) {
		return nil
	}
	tx, ok := s.transactionAt(begin)
	if !ok || !all(beginCall.Args, s.allowsWrites) {
		return nil
	}
	write, ok := s.find(fix.At, func(n ast.Node) bool { return tx.isOnPool(n) && !within(beginCall, n) })
	if !ok {
		return nil
	}
	for s.isDatabaseCall(write.Parent().Parent().Node()) && is[*ast.SelectorExpr](write.Parent().Node()) {
		write = write.Parent().Parent()
	}
	handle, calls := s.databaseChain(write.Node().(ast.Expr))
	if !s.isPlainWrite(calls) || !s.passesOnFailure(write) || !tx.canTake(write) {
		return nil
	}
	if tx.name.Name != "_" {
		return []finding.Edit{s.replace(handle, tx.name.Name)}
	}
	name := freshName(declaration(begin), "tx")
	return []finding.Edit{s.replace(tx.name, name), s.replace(handle, name)}
}

func (p *program) transactionAt(c cursor) (transaction, bool) {
	begin := c.Node().(*ast.CallExpr)
	tx := transaction{program: p, pool: selector(begin).X}
	if p.methodOf(gormPath, tx.pool) == "WithContext" {
		tx.pool = selector(tx.pool.(*ast.CallExpr)).X
	}
	if i := slices.IndexFunc(begin.Args, func(e ast.Expr) bool { return is[*ast.FuncLit](e) }); i >= 0 {
		if !p.isDatabaseCall(begin) {
			tx.pool = begin.Args[1] // pgx's functions take the pool after the context
		}
		body := begin.Args[i].(*ast.FuncLit)
		last := body.Type.Params.List[len(body.Type.Params.List)-1]
		if len(last.Names) != 1 {
			return tx, false
		}
		tx.name, tx.scope, tx.isClosure = last.Names[0], slices.Collect(p.at(body.Body).Children()), true
		return tx, true
	}
	assign, ok := c.Parent().Node().(*ast.AssignStmt)
	if _, _, listed := siblings(c.Parent()); !ok || !listed || len(assign.Rhs) != 1 {
		return tx, false
	}
	if tx.name, ok = assign.Lhs[0].(*ast.Ident); !ok {
		return tx, false
	}
	after := statementsAfter(c.Parent())
	commit := slices.IndexFunc(after, tx.commits)
	tx.scope = after[:commit+1]
	return tx, commit >= 0
}

// commits reports whether a statement calls Commit whenever it runs.
func (tx transaction) commits(stmt cursor) bool {
	found := false
	stmt.Inspect(nil, func(c cursor) bool {
		n := c.Node()
		found = found || (methodName(n) == "Commit" && tx.isOnTx(n))
		return !is[*ast.BlockStmt](n) && !is[*ast.DeferStmt](n)
	})
	return found
}

func (tx transaction) isOnPool(n ast.Node) bool { return tx.startsAt(n, tx.pool) }

func (tx transaction) isOnTx(n ast.Node) bool { return tx.startsAt(n, tx.name) }

// startsAt reports whether n is a chain of a database library's calls on the handle.
func (p *program) startsAt(n ast.Node, handle ast.Expr) bool {
	if !p.isDatabaseCall(n) {
		return false
	}
	start, _ := p.databaseChain(n.(ast.Expr))
	return p.pathOf(start).is(p.pathOf(handle))
}

// allowsWrites reports whether an argument of a begin is sure not to make the transaction read-only.
func (p *program) allowsWrites(argument ast.Expr) bool {
	if declared := typeName(p.info.TypeOf(argument)); declared == nil || declared.Name() != "TxOptions" {
		return true
	}
	literal, ok := addressed(argument).(*ast.CompositeLit)
	isIsolation := func(field *types.Var) bool { return strings.HasPrefix(field.Name(), "Iso") }
	return ok && all(slices.Collect(maps.Keys(p.fieldsOf(literal))), isIsolation)
}

// isPlainWrite reports whether a chain runs one statement that changes rows.
func (p *program) isPlainWrite(calls []*ast.CallExpr) bool {
	isBuilt := packageOf(p.callee(calls[0])) == bunPath && len(calls) > 1 // there Exec takes no text
	return finishesWrite(methodName(calls[0])) && all(calls, func(call *ast.CallExpr) bool {
		if !takesSQL(methodName(call)) || (isBuilt && call == calls[0]) {
			return !changesTable(methodName(call))
		}
		return changesRows(verbOf(p.sqlOf(call)))
	})
}

// canTake reports whether the write works alike in the transaction, but for being rolled back with it.
func (tx transaction) canTake(write cursor) bool {
	i := slices.IndexFunc(tx.scope, func(stmt cursor) bool { return stmt.Contains(write) })
	if i < 0 || functionOf(write) != functionOf(tx.scope[i]) || tx.mayChange(tx.scope, tx.pool) || !tx.isNamedAt(write) {
		return false
	}
	return !tx.mayBeBusyOrOver(tx.scope[:i+1], write) && tx.isCommittedAfter(write, tx.scope[i:]) && !tx.mayBeAwaited(write, tx.scope[i:])
}

// isNamedAt reports whether the transaction's name still means it at the write.
func (tx transaction) isNamedAt(write cursor) bool {
	if tx.name.Name == "_" {
		return true
	}
	v, at := tx.variable(tx.name), write.Node().Pos()
	if !isLocal(v) {
		return false
	}
	_, named := v.Parent().Innermost(at).LookupParent(v.Name(), at)
	return named == v && !tx.mayChange(tx.scope, tx.name)
}

// mayBeBusyOrOver reports whether the code before the write may end the transaction, or leave its connection in use.
func (tx transaction) mayBeBusyOrOver(before []cursor, write cursor) bool {
	before = slices.DeleteFunc(slices.Clone(before), func(stmt cursor) bool { return is[*ast.DeferStmt](stmt.Node()) })
	return tx.mayRun(before, func(c cursor) bool {
		method := methodName(c.Node())
		if !tx.isDatabaseCall(c.Node()) {
			return is[*ast.GoStmt](c.Node())
		}
		if strings.HasPrefix(method, "Rollback") {
			branch := enclosing[*ast.BlockStmt](c)
			return functionOf(c) != functionOf(write) || within(write.Node(), branch) || !tx.leaves(branch)
		}
		return method == "Commit" || leavesRows(method)
	})
}

// isCommittedAfter reports whether the transaction commits unless a later step fails.
// A write on the way to a certain failure, such as the record of a refusal, is meant to survive the rollback.
func (tx transaction) isCommittedAfter(write cursor, rest []cursor) bool {
	for outer := range write.Enclosing((*ast.IfStmt)(nil)) {
		if test := outer.Node().(*ast.IfStmt); test.Pos() >= rest[0].Node().Pos() && tx.followsError(write, test) {
			return false
		}
	}
	for outer := range write.Enclosing((*ast.BlockStmt)(nil), (*ast.CaseClause)(nil), (*ast.CommClause)(nil)) {
		for stmt := range outer.Children() {
			isLater := stmt.Node().Pos() > write.Node().End() && stmt.Node().Pos() <= rest[len(rest)-1].Node().Pos()
			if isLater && tx.abandons(stmt, write) {
				return false
			}
		}
	}
	if tx.isClosure {
		return true
	}
	for _, ret := range returns(functionOf(write)) {
		isBeforeCommit := ret.Node().End() < rest[len(rest)-1].Node().Pos()
		if ret.Node().End() > write.Node().Pos() && isBeforeCommit && !tx.fails(ret) && !tx.commits(ret) {
			return false // a success without a commit
		}
	}
	return !slices.ContainsFunc(rest, func(stmt cursor) bool { return contains(stmt.Node(), is[*ast.BranchStmt]) })
}

// followsError reports whether the write is in a branch of a test of an error, which may have aborted the transaction.
func (tx transaction) followsError(write cursor, test *ast.IfStmt) bool {
	return write.Node().Pos() > test.Body.Pos() && contains(test.Cond, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		return ok && isError(tx.info.TypeOf(e))
	})
}

// abandons reports whether a statement is sure to roll back, or may pass on an error from before the write.
func (tx transaction) abandons(stmt, write cursor) bool {
	ret, ok := stmt.Node().(*ast.ReturnStmt)
	if !ok {
		call, isCall := stmt.Node().(*ast.ExprStmt)
		return isCall && (tx.builtin(call.X) == "panic" || methodName(call.X) == "Rollback")
	}
	if len(ret.Results) == 0 || tx.fails(stmt) {
		return true
	}
	v := tx.variable(ret.Results[len(ret.Results)-1])
	return isLocal(v) && !slices.ContainsFunc(append(slices.Clone(tx.uses[v]), tx.declared[v]), func(use cursor) bool {
		return isAssigned(use) && use.Parent().Node().End() >= write.Node().End()
	})
}

// mayBeAwaited reports whether the code before the commit may expect others to see the write, or may wait for its
// row's lock: it uses another connection, starts or wakes a goroutine, or calls a library that is not known to be quiet.
func (tx transaction) mayBeAwaited(write cursor, rest []cursor) bool {
	var later []cursor
	if tx.isClosure { // its deferred calls come before the commit
		later = slices.DeleteFunc(slices.Clone(tx.scope), func(stmt cursor) bool { return !is[*ast.DeferStmt](stmt.Node()) })
	}
	for _, stmt := range rest {
		if tx.commits(stmt) && is[*ast.IfStmt](stmt.Node()) {
			break
		}
		later = append(later, stmt)
	}
	pool := tx.variable(tx.pool)
	return tx.mayRun(later, func(c cursor) bool {
		n := c.Node()
		if write.Contains(c) {
			return false
		}
		if tx.isDatabaseCall(n) {
			handle, _ := tx.databaseChain(n.(ast.Expr))
			return !isLocal(tx.variable(handle)) || tx.variable(handle) == pool || begins(methodName(n))
		}
		fn := tx.callee(n)
		isNoisy := tx.isLibrary(fn) && !isPure(fn) && !isLogging(fn) && !oneOf("sync sync/atomic context")(packageOf(fn))
		return isNoisy || is[*ast.GoStmt](n) || is[*ast.SendStmt](n) || (is[*ast.Ident](n) && tx.variable(n) == pool)
	})
}
