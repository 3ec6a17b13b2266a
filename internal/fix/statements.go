package fix

// Whether other statements may write a record's row between its load and its write.

import (
	"go/ast"
	"strings"
)

var (
	isReading = oneOf(`First Take Last Find Count Pluck Scan Get Exist Exists ScanAndCount Next Err Close
		Begin BeginTx Transaction RunInTx Commit Rollback WithContext RowsAffected LastInsertId`)
	isWriting = oneOf("Raw NewRaw SQL NewUpdate NewDelete NewInsert NewMerge")
)

// mayWriteRow reports whether the code may change or delete the row by a statement of its own.
// The whole-record write undoes such a change today.
func (t *trail) mayWriteRow(code []cursor) bool {
	return t.mayRunInTurn(code, func(c cursor) bool {
		isLink := is[*ast.SelectorExpr](c.Parent().Node()) && t.isDatabaseCall(c.Parent().Parent().Node())
		if !t.isDatabaseCall(c.Node()) || isLink || c.Node() == t.update.calls[0] {
			return false
		}
		_, calls := t.databaseChain(c.Node().(*ast.CallExpr))
		return !t.onlyReads(calls) && !t.isOfOtherTable(calls)
	})
}

func (t *trail) onlyReads(calls []*ast.CallExpr) bool {
	for _, call := range calls {
		if verbOf(t.sqlOf(call)) == "SELECT" {
			return true
		}
		if isWriting(methodName(call)) || strings.HasPrefix(methodName(call), "Query") {
			return false
		}
	}
	return isReading(methodName(calls[0]))
}

// isOfOtherTable reports whether a statement inserts a model that has nothing to do with the record's.
func (t *trail) isOfOtherTable(calls []*ast.CallExpr) bool {
	inserts, other := false, false
	for _, call := range calls {
		inserts = inserts || oneOf("Create Insert InsertOne NewInsert")(methodName(call))
		for _, argument := range call.Args {
			typ := t.info.TypeOf(argument)
			if t.holdsType(typ, t.model.typ) {
				return false
			}
			other = other || (typeName(typ) != nil && t.has(typeName(typ).Pkg()))
		}
	}
	return inserts && other
}
