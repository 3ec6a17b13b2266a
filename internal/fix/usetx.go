package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/racevet/racevet/internal/finding"
)

var (
	beginsSqlx = oneOf("Beginx BeginTxx MustBegin MustBeginTx")
	begins     = oneOf("Begin BeginTx Transaction RunInTx BeginFunc BeginTxFunc")
	// onEveryTx names the calls that a library's transaction has whenever its pool does.
	onEveryTx = oneOf(`Exec ExecContext QueryRow QueryRowContext CopyFrom
		NewInsert NewUpdate NewDelete NewRaw
		WithContext Model Table Where Clauses Omit Unscoped Create CreateInBatches Save Updates Delete
		Insert InsertOne Update ID Cols`)
	onSqlxTx = oneOf("NamedExec NamedExecContext MustExec MustExecContext Get GetContext QueryRowx QueryRowxContext")
)

// A transaction is one that a function begins and names.
type transaction struct {
	pool  ast.Expr
	name  *ast.Ident
	scope []ast.Stmt // where name is the transaction
}

// useTx sends a write through the transaction, in place of the pool that it was begun on.
func (s *source) useTx(fix *finding.Fix) []Edit {
	begin, beginCall, ok := s.findCall(fix.Other, func(method string) bool { return begins(method) || beginsSqlx(method) })
	if !ok || !sameFile(fix.At, fix.Other) {
		return nil
	}
	tx, ok := transactionOf(begin, beginCall)
	if !ok || !isPath(tx.pool) {
		return nil
	}
	write, ok := s.find(fix.At, func(n ast.Node) bool { return startsAt(n, tx.pool) && !within(beginCall, n) })
	if !ok {
		return nil
	}
	calls := chain(write.Node().(*ast.CallExpr))
	first := calls[len(calls)-1]
	method := methodName(first)
	if onSqlx := onSqlxTx(method) && beginsSqlx(methodName(beginCall)); !onSqlx && !onEveryTx(method) || !tx.isOpenAt(write) {
		return nil
	}
	if tx.name.Name != "_" {
		return []Edit{s.replace(selector(first).X, tx.name.Name)}
	}
	name := freshName(declaration(begin), "tx")
	return []Edit{s.replace(tx.name, name), s.replace(selector(first).X, name)}
}

// startsAt reports whether n is a chain of method calls on handle.
func startsAt(n ast.Node, handle ast.Expr) bool {
	if methodName(n) == "" {
		return false
	}
	calls := chain(n.(*ast.CallExpr))
	return same(selector(calls[len(calls)-1]).X, handle)
}

func transactionOf(c inspector.Cursor, begin *ast.CallExpr) (transaction, bool) {
	tx := transaction{pool: selector(begin).X}
	if methodName(tx.pool) == "WithContext" {
		tx.pool = selector(tx.pool.(*ast.CallExpr)).X
	}
	if i := slices.IndexFunc(begin.Args, func(e ast.Expr) bool { return is[*ast.FuncLit](e) }); i >= 0 {
		if method := methodName(begin); i >= 2 && (method == "BeginFunc" || method == "BeginTxFunc") {
			tx.pool = begin.Args[1] // pgx's functions take the pool after the context
		}
		body := begin.Args[i].(*ast.FuncLit)
		params := body.Type.Params.List
		if len(params) == 0 || len(params[len(params)-1].Names) != 1 || rebinds(body.Type, rootName(tx.pool)) {
			return tx, false
		}
		last := params[len(params)-1]
		tx.name, tx.scope = last.Names[0], body.Body.List
		return tx, isHandleType(last.Type)
	}
	assign, ok := c.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 {
		return tx, false
	}
	list, i, listed := siblings(c.Parent())
	tx.name, ok = assign.Lhs[0].(*ast.Ident)
	tx.scope = list[i+1:]
	return tx, listed && ok && tx.name.Name != "_"
}

// isHandleType reports whether a closure's parameter is a library's transaction, and not a context that carries one.
func isHandleType(typ ast.Expr) bool {
	if star, ok := typ.(*ast.StarExpr); ok {
		typ = star.X
	}
	return is[*ast.SelectorExpr](typ) && oneOf("Tx DB Session")(lastName(typ))
}

// isOpenAt reports whether the transaction is named, unfinished and free when the write runs.
func (tx transaction) isOpenAt(write inspector.Cursor) bool {
	i := slices.IndexFunc(tx.scope, func(stmt ast.Stmt) bool { return within(write.Node(), stmt) })
	if i < 0 {
		return false
	}
	upToWrite := block(tx.scope[:i+1])
	if tx.name.Name != "_" && rebinds(upToWrite, tx.name.Name) || changes(upToWrite, tx.pool) || ignoresError(write) {
		return false
	}
	for c := write; c.Node() != tx.scope[i]; c = c.Parent() {
		if runsApart(c.Parent().Node()) {
			return false
		}
	}
	finished := false
	ast.Inspect(upToWrite, func(n ast.Node) bool {
		if n == nil || n != upToWrite && n.Pos() >= write.Node().Pos() || is[*ast.DeferStmt](n) {
			return false
		}
		switch methodName(n) {
		case "Commit":
			finished = true
		case "Rollback":
			finished = finished || !returnsBefore(write, n)
		}
		return true
	})
	return !finished
}

// ignoresError reports whether the write's result is dropped. In a PostgreSQL transaction its failure would fail all that follows.
func ignoresError(write inspector.Cursor) bool {
	for is[ast.Expr](write.Node()) {
		write = write.Parent()
	}
	assign, ok := write.Node().(*ast.AssignStmt)
	return is[*ast.ExprStmt](write.Node()) || ok && nameOf(assign.Lhs[len(assign.Lhs)-1]) == "_"
}

// runsApart reports whether the code in n runs at another time, or while open rows keep the transaction's connection busy.
func runsApart(n ast.Node) bool {
	loop, isLoop := n.(*ast.ForStmt)
	return is[*ast.FuncLit](n) || is[*ast.GoStmt](n) || is[*ast.DeferStmt](n) || isLoop && methodName(loop.Cond) == "Next"
}

// returnsBefore reports whether earlier lies in a block that returns without reaching the write.
func returnsBefore(write inspector.Cursor, earlier ast.Node) bool {
	c, _ := write.Inspector().Root().FindNode(earlier)
	branch := enclosing[*ast.BlockStmt](c)
	return !within(write.Node(), branch) && is[*ast.ReturnStmt](branch.List[len(branch.List)-1])
}
