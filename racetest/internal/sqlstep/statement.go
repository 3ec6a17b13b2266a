// Package sqlstep makes steps of SQL statements, for the database/sql driver and the pgx hook alike.
//
// It parses no SQL. It looks for keywords and for the names that the database's catalog lists, wherever they stand,
// so a name in a string or a comment only makes a statement seem to touch more than it does.
package sqlstep

import (
	"database/sql/driver"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// kind is what a statement does.
type kind int

const (
	unknown kind = iota // DDL, a call, several statements: it may do anything
	read
	lockingRead
	write
	begin
	commit
	rollback
	partialRollback
	setting // concerns only its own connection
)

// Statement is what an adapter is about to send.
type Statement struct {
	SQL string
	// Text is the SQL with its arguments in place.
	Text string
}

const comments = `(?:\s|--[^\n]*\n|/\*.*?\*/|\()*`

var (
	leadPattern = regexp.MustCompile(`(?s)^` + comments + `(\w+)`)
	// A semicolon before the end, or a lock or counter that belongs to no table.
	unknownPattern = regexp.MustCompile(`;\s*\S|\b(\w*advisory\w*|get_lock|release_\w*locks?|nextval|setval|pg_notify)\s*\(`)
	// It leaves out strings with a backslash, whose end depends on the engine.
	stringPattern    = regexp.MustCompile(`'[^'\\\n]*'`)
	lockPattern      = regexp.MustCompile(`\bfor\s+(no\s+key\s+|key\s+)?(update|share)\b|\block\s+in\s+share\s+mode\b`)
	writePattern     = regexp.MustCompile(`\b(insert|update|delete|merge|into)\b`)
	overwritePattern = regexp.MustCompile(`\b(update|delete|merge|replace)\b`)
	selectPattern    = regexp.MustCompile(`\bselect\b`)
	savepointPattern = regexp.MustCompile(`\bto\b`)
	eagerPattern     = regexp.MustCompile(`(?i)\bbegin\s+(immediate|exclusive)\b`)
	tryLockPattern   = regexp.MustCompile(`\b(pg_try_advisory\w*|get_lock)\s*\(`)
	// After these, MySQL is in a transaction that no BEGIN has announced.
	manualPattern      = regexp.MustCompile(`(?i)\bautocommit\b|^\s*(lock\s+tables?|xa)\b`)
	placeholderPattern = regexp.MustCompile(`'[^']*'|\?|\$\d+`)
)

// verb returns the first word, in lower case.
func verb(sql string) string {
	if match := leadPattern.FindStringSubmatch(sql); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

func classify(sql string) kind {
	lower := strings.ToLower(sql)
	if unknownPattern.MatchString(stringPattern.ReplaceAllString(lower, "")) {
		return unknown
	}
	switch verb(sql) {
	case "select", "with", "values", "table", "show":
		if writePattern.MatchString(lockPattern.ReplaceAllString(lower, "")) {
			return write
		}
		if lockPattern.MatchString(lower) {
			return lockingRead
		}
		return read
	case "insert", "update", "delete", "replace", "merge", "copy":
		return write
	case "begin", "start":
		return begin
	case "commit", "end":
		return commit
	case "rollback", "abort":
		if savepointPattern.MatchString(lower) {
			return partialRollback
		}
		return rollback
	case "set", "savepoint", "release":
		if !selectPattern.MatchString(lower) {
			return setting
		}
	}
	return unknown
}

// mentions reports whether a name stands in the SQL as a whole word. Both are in lower case.
func mentions(sql, name string) bool {
	inWord := func(i int) bool {
		return i >= 0 && i < len(sql) && (sql[i] == '_' || strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789", sql[i]) >= 0)
	}
	for from := 0; name != ""; {
		i := strings.Index(sql[from:], name)
		if i < 0 {
			break
		}
		if at := from + i; !inWord(at-1) && !inWord(at+len(name)) {
			return true
		}
		from += i + 1
	}
	return false
}

// Inline shows a statement with its arguments in place. The result is never sent.
func Inline(sql string, args []driver.NamedValue) Statement {
	next := 0
	text := placeholderPattern.ReplaceAllStringFunc(sql, func(mark string) string {
		i := next
		switch mark[0] {
		case '\'':
			return mark
		case '$':
			i, _ = strconv.Atoi(mark[1:])
			i--
		}
		if next++; i < 0 || i >= len(args) {
			return mark
		}
		return Literal(args[i].Value)
	})
	if next == 0 {
		for _, arg := range args {
			text += fmt.Sprintf(" %s=%s", arg.Name, Literal(arg.Value))
		}
	}
	// What comes before the first word is a comment, such as sqlc's name for the query.
	if lead := leadPattern.FindStringSubmatchIndex(text); lead != nil && !strings.Contains(text[:lead[2]], "(") {
		text = text[lead[2]:]
	}
	return Statement{SQL: sql, Text: strings.TrimSpace(text)}
}

// Literal spells a value as SQL does.
func Literal(value driver.Value) string {
	if converted, err := driver.DefaultParameterConverter.ConvertValue(value); err == nil {
		value = converted
	}
	switch value.(type) {
	case string, []byte, time.Time:
		return "'" + plain(value) + "'"
	}
	return plain(value)
}

func plain(value driver.Value) string {
	switch value := value.(type) {
	case nil:
		return "NULL"
	case time.Time:
		return value.Format("2006-01-02 15:04:05.999999")
	case []byte:
		if utf8.Valid(value) {
			return string(value)
		}
		return fmt.Sprintf("%x", value)
	}
	return fmt.Sprint(value)
}

// conflictPattern matches how the engines word a serialization failure, a deadlock, a lock timeout and a duplicate key.
var conflictPattern = regexp.MustCompile(`SQLSTATE (40001|40P01|55P03|23505)|could not serialize access|deadlock detected|` +
	`duplicate key value|Error (1213|1205|1062|1020)\b|database is locked|UNIQUE constraint failed`)

// IsConflict reports whether an engine refused a statement because of another's.
func IsConflict(err error) bool { return err != nil && conflictPattern.MatchString(err.Error()) }

func isBusy(err error) bool { return err != nil && strings.Contains(err.Error(), "database is locked") }
