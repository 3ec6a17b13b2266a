package fix

import (
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/finding"
)

// plainColumn admits no name that a library would read as SQL or as a wildcard.
var plainColumn = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// choosesColumns names the calls of gorm, bun and xorm that already shape what an update writes.
var choosesColumns = oneOf("Select Omit Clauses Session Scopes Column ExcludeColumn Set SetColumn Value OmitZero Bulk Apply Cols MustCols SetExpr Incr Decr")

// isUpdateHook names the methods by which a model changes columns that no caller shows.
var isUpdateHook = oneOf("BeforeSave BeforeUpdate BeforeAppendModel")

// nameColumns narrows a whole-record write to the changed columns.
func (s *source) nameColumns(fix *finding.Fix) []Edit {
	_, write, ok := s.findCall(fix.At, oneOf("Save Updates Update Exec Scan"))
	if !ok || len(fix.Names) == 0 || slices.ContainsFunc(s.file.Decls, declaresUpdateHook) {
		return nil
	}
	quoted := make([]string, len(fix.Names))
	for i, name := range fix.Names {
		if !plainColumn.MatchString(name) {
			return nil
		}
		quoted[i] = strconv.Quote(name)
	}
	columns := strings.Join(quoted, ", ")
	calls := map[string]*ast.CallExpr{}
	for _, call := range chain(write) {
		if choosesColumns(methodName(call)) {
			return nil
		}
		calls[methodName(call)] = call
	}
	switch method := methodName(write); {
	case method == "Save" || method == "Updates":
		return s.selectInGorm(write, calls["Model"] != nil, columns)
	case method == "Update" && calls["AllCols"] != nil:
		all := calls["AllCols"]
		return []Edit{s.replace(selector(all).Sel, "Cols"), s.insert(all.Lparen+1, columns)}
	case calls["NewUpdate"] != nil && calls["Model"] != nil:
		return []Edit{s.insert(calls["Model"].End(), ".Column("+columns+")")}
	}
	return nil
}

func declaresUpdateHook(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	return ok && fn.Recv != nil && isUpdateHook(fn.Name.Name)
}

func (s *source) selectInGorm(write *ast.CallExpr, hasModel bool, columns string) []Edit {
	if len(write.Args) != 1 || !isPath(addressed(write.Args[0])) {
		return nil
	}
	text := "Select(" + columns + ").Updates"
	if !hasModel {
		text = "Model(" + s.text(write.Args[0]) + ")." + text
	}
	return []Edit{s.replace(selector(write).Sel, text)}
}
