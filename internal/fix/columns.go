package fix

// The cure of a whole-record write leaves the contested columns out, and keeps writing all others:
//
//	db.First(&plan, id)
//	plan.State = "renewed"
//	db.Save(&plan)            // becomes db.Select("*").Omit("Credits").Save(&plan)
//
// That stores the same row if each of those columns already holds what the record does. So it takes four proofs:
//
//  1. The field is a plain column, and the library gets the name that it expects (model.go).
//  2. The record was loaded from the row that is written (origin.go), and nothing wrote that row since (statements.go).
//  3. No code, the record's hooks included, changes the field (changes.go).
//  4. The load and the write use one database, by a handle with no clauses of its own (handle.go).

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/schema"
)

// An update is a chain of calls that writes a record.
type update struct {
	orm    string          // the library's import path
	handle ast.Expr        // what the chain starts from
	calls  []*ast.CallExpr // from the last to the first
	record ast.Expr
}

// modifiers names the calls that may precede each kind of write. None of them changes which columns get what.
var modifiers = map[string]func(string) bool{
	gormPath + " Save":    oneOf("WithContext Debug Model"), // under Where, Save falls back on an upsert
	gormPath + " Updates": oneOf("WithContext Debug Model Where"),
	bunPath + " Exec":     oneOf("NewUpdate Model WherePK Where ExcludeColumn"),
	xormPath + " Update":  oneOf("Context AllCols ID Where And Omit"),
}

// omitColumns leaves the contested columns out of a whole-record write.
func (s *source) omitColumns(fix *finding.Fix) []finding.Edit {
	c, write, ok := s.findCall(fix.At, oneOf("Save Updates Update Exec"))
	if !ok || len(fix.Contested) == 0 {
		return nil
	}
	u := s.updateOf(write)
	if u == nil || s.mayRewriteUpdates(u) {
		return nil
	}
	m := s.modelOf(u.orm, s.info.TypeOf(u.record))
	if m == nil {
		return nil
	}
	var omitted []string
	if earlier := u.omission(); earlier != nil {
		for _, name := range earlier.Args {
			omitted = append(omitted, s.constantText(name))
		}
	}
	t := newTrail(s.program, u, m)
	if !t.arrives(s.recordVariable(u.record), c, s.poolOf(u.handle)) || !t.followHooks() {
		return nil
	}
	var quoted []string
	for _, contested := range fix.Contested {
		field := m.field(contested)
		if field == nil || !m.isPlainColumn(field) || t.mayDiffer(field) || s.isUsedUnbuilt(field.Name()) {
			return nil
		}
		name := s.columnName(m, field)
		if slices.Contains(omitted, name) || !plainName.MatchString(name) {
			return nil
		}
		omitted, quoted = append(omitted, name), append(quoted, strconv.Quote(name))
	}
	if !s.stillWrites(u, m, omitted) {
		return nil
	}
	return []finding.Edit{s.omit(u, strings.Join(quoted, ", "))}
}

// plainName admits no name that a library would read as SQL, a list or a wildcard.
var plainName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// updateOf returns nil for a write of another library or form.
func (p *program) updateOf(write *ast.CallExpr) *update {
	u := &update{orm: packageOf(p.callee(write))}
	u.handle, u.calls = p.databaseChain(write)
	isModifier := modifiers[u.orm+" "+methodName(write)]
	if isModifier == nil || len(u.calls) == 0 || len(write.Args) != 1 {
		return nil
	}
	for _, call := range u.calls[1:] {
		if !isModifier(methodName(call)) && !p.isOmission(u, call) {
			return nil
		}
	}
	u.record = write.Args[0]
	named := u.call("Model")
	switch {
	case u.orm == bunPath && named != nil && u.call("NewUpdate") != nil:
		u.record = named.Args[0]
	case u.orm == gormPath && (named == nil || same(named.Args[0], u.record)):
	case u.orm == xormPath && u.call("AllCols") != nil:
	default:
		return nil
	}
	if u.omission() != nil && !p.isOmission(u, u.omission()) {
		return nil
	}
	return u
}

// isOmission reports whether a call is one that this cure adds, as an earlier round of it may have.
func (p *program) isOmission(u *update, call *ast.CallExpr) bool {
	if methodName(call) == "Select" {
		return u.orm == gormPath && methodName(u.calls[0]) == "Save" && len(call.Args) == 1 && p.constantText(call.Args[0]) == "*"
	}
	isName := func(e ast.Expr) bool { return plainName.MatchString(p.constantText(e)) }
	return call == u.omission() && len(call.Args) > 0 && all(call.Args, isName)
}

// call returns the chain's last call of a method, or nil.
func (u *update) call(method string) *ast.CallExpr {
	if i := slices.IndexFunc(u.calls, func(call *ast.CallExpr) bool { return methodName(call) == method }); i >= 0 {
		return u.calls[i]
	}
	return nil
}

// omission returns the call that leaves columns out already, or nil.
func (u *update) omission() *ast.CallExpr {
	if u.orm == bunPath {
		return u.call("ExcludeColumn")
	}
	return u.call("Omit")
}

// mayRewriteUpdates reports whether gorm has a callback, a plugin or a handle that may set or choose columns itself.
func (p *program) mayRewriteUpdates(u *update) bool {
	if u.orm != gormPath {
		return false
	}
	for object := range p.uses {
		fn, ok := object.(*types.Func)
		if !ok || packageOf(fn) != gormPath || fn.Signature().Recv() == nil {
			continue
		}
		if fn.Name() == "Use" || (fn.Name() == "Update" && isType(fn.Signature().Recv().Type(), gormPath, "callbacks")) {
			return true
		}
	}
	return p.isUsedUnbuilt("Callback") || !p.isBareHandle(u.handle, map[ast.Expr]bool{})
}

// pinsKey reports whether the update's filter holds the record's primary key. gorm adds that by itself.
func (p *program) pinsKey(u *update, m *model) bool {
	if u.orm == gormPath || u.call("WherePK") != nil {
		return u.orm == gormPath || len(u.call("WherePK").Args) == 0
	}
	return len(m.keys) == 1 && slices.ContainsFunc(u.calls, func(call *ast.CallExpr) bool {
		byID := methodName(call) == "ID"
		byText := methodName(call) == "Where" && len(call.Args) == 2 &&
			schema.Canon(strings.ReplaceAll(p.constantText(call.Args[0]), " ", "")) == schema.Canon(m.column(m.keys[0]))+"=?"
		if !byID && !byText {
			return false
		}
		key, ok := call.Args[len(call.Args)-1].(*ast.SelectorExpr)
		return ok && p.variable(key) == m.keys[0] && same(key.X, addressed(u.record))
	})
}

// stillWrites reports whether the statement keeps its result. One without columns fails in bun and xorm, and gorm skips it.
func (s *source) stillWrites(u *update, m *model, omitted []string) bool {
	write := s.at(u.calls[0])
	keepsResult := errorValue(write) == write && !is[*ast.ExprStmt](write.Parent().Node())
	if methodName(write.Node()) == "Updates" && keepsResult {
		return false // all other fields may be zero, and RowsAffected would tell
	}
	return slices.ContainsFunc(m.fields, func(field *types.Var) bool {
		isOmitted := slices.ContainsFunc(omitted, func(name string) bool { return m.field(name) == field })
		return !isOmitted && (m.isPlainColumn(field) || m.isSerialized(field))
	})
}

func (s *source) omit(u *update, names string) finding.Edit {
	if earlier := u.omission(); earlier != nil {
		return s.insert(earlier.Args[len(earlier.Args)-1].End(), ", "+names)
	}
	// The edit replaces the method's name, so that a second fix of this statement clashes with it, and waits a round.
	write := selector(u.calls[0]).Sel
	switch {
	case u.orm == bunPath:
		return s.replace(write, "ExcludeColumn("+names+").Exec")
	case write.Name == "Save" && u.call("Select") == nil:
		// Save adds this Select itself. Spelled out, it keeps Save from inserting a row that lacks the columns,
		// as it would after a rival's delete, or when MySQL counts no changed row.
		return s.replace(write, `Select("*").Omit(`+names+").Save")
	}
	return s.replace(write, "Omit("+names+")."+write.Name)
}
