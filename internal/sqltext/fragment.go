package sqltext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// fragment cuts a piece of SQL into nodes. One past the limits is as unknown as a Hole.
func fragment(text string) syntax.List {
	if len(text) <= MaxSize {
		if list, err := syntax.Fragment(text); err == nil {
			return list
		}
	}
	return syntax.List{{Kind: syntax.Hole, Text: Hole}}
}

// ParseWhere reads a builder's condition, such as "owner = ? AND n > 0". Placeholders count from 0.
// A part that a Hole hides gives a last Predicate with the Op "other" and nothing else.
func ParseWhere(text string) []Predicate {
	list := fragment(text)
	list.Skip("where")
	f := filter{reader: &reader{}}
	f.read(splitClauses(list).head)
	if f.partial {
		f.other(nil)
	}
	return f.predicates
}

// ParseSets reads a builder's assignments, such as "a = a + ?, b = ?".
func ParseSets(text string) []Assignment {
	return (&reader{}).assignments(&Statement{}, fragment(text))
}

// ParseValue reads the expression that a builder assigns to a column, such as "n - ?".
func ParseValue(column, text string) Assignment {
	return (&reader{}).assignment(columnName(fragment(column).At(0)), fragment(text))
}

// ParseSuffix reads the locking or conflict clause with which a builder ends a statement. Its first word, FOR or ON, may be left out.
// A value that a conflict clause takes from the inserted row is a placeholder that is named after its column.
func ParseSuffix(text string) (s Statement) {
	list, _, _ := fragment(text).Cut("returning")
	list.Skip("on")
	switch row := (insertedRow{alias: "excluded"}); {
	case list.Has("duplicate key update"):
		(&reader{}).upsert(&s, nil, list.After("duplicate key update"), row)
		s.Conflict = cmp.Or(s.Conflict, Overwrite) // the assignments may follow in a call of their own
	case list.Has("conflict"):
		(&reader{}).upsert(&s, list.After("conflict"), nil, row)
		if list.Has("do update") && !list.Has("set") {
			s.Conflict = Overwrite
		}
	case list.Has("ignore"):
		s.Conflict = Ignore
	default:
		s.readLocks(slices.Concat(fragment("for"), list), nil)
	}
	return s
}

// ParseOutputs reads a builder's select list, such as "coalesce(max(n), 0), id".
func ParseOutputs(text string) []Output {
	var s Statement
	(&reader{}).outputs(&s, fragment(text))
	return s.Outputs
}

// ParseTable returns the table of a builder's source, such as "`user` AS u"; empty if nothing of it is known.
func ParseTable(text string) string {
	s := Statement{Verb: Select}
	(&reader{}).sources(&s, fragment(text))
	if s.Table == Hole {
		return ""
	}
	return s.Table
}

// queryName leaves out pg_dump's "-- Name: users; Type: TABLE".
var queryName = regexp.MustCompile(`(?im)^[ \t\x{FEFF}]*(?:--|#|/\*)[ \t]*name[ \t]*:[ \t]*([^\s*;]+)[^;\n]*$`)

// NamedQueries returns the queries of a .sql file by the "-- name: x" line above each,
// as sqlc, goyesql and dotsql have them. Line ends are LF, and other comments stay.
func NamedQueries(fileText string) map[string]string {
	text := strings.ReplaceAll(fileText, "\r\n", "\n")
	queries := map[string]string{}
	headers := queryName.FindAllStringSubmatchIndex(text, -1)
	for i, header := range headers {
		end := len(text)
		if i+1 < len(headers) {
			end = headers[i+1][0]
		}
		queries[text[header[2]:header[3]]] = strings.TrimSpace(text[header[1]:end])
	}
	return queries
}
