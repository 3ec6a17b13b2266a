package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/racevet/racevet/internal/sqltext"
)

// UniqueDDL prints the statement that adds a key to the table on one engine.
// It is empty if the key has a condition or a name that cannot be printed exactly, on one line.
func (t *Table) UniqueDDL(key Key, engine Engine) string {
	p := &printer{table: t, engine: engine}
	var parts, conditions []string
	for _, column := range key.Columns {
		if slices.Contains(key.Folded, column) && engine != MySQL { // MySQL's default collations ignore case.
			parts = append(parts, "lower("+p.column(column)+")")
		} else {
			parts = append(parts, p.column(column))
		}
	}
	for _, condition := range key.Where {
		conditions = append(conditions, p.condition(condition))
	}
	name := defaultName(identifier(t.Name), identifier(strings.Join(key.Columns, "_")), "key")
	table, columns, where := p.name(t.Name), strings.Join(parts, ", "), strings.Join(conditions, " AND ")
	ddl := fmt.Sprintf("CREATE UNIQUE INDEX %s ON %s (%s)", p.name(name), table, columns)
	if where != "" && engine != MySQL {
		ddl += " WHERE " + where
	} else if where != "" {
		// MySQL has no partial index, but a NULL keeps a row out of a key. An invisible column leaves SELECT * as it is.
		flag := p.name(defaultName("in", identifier(strings.Join(key.Columns, "_")), "key"))
		ddl = fmt.Sprintf("ALTER TABLE %s ADD %s TINYINT AS (IF(%s, 1, NULL)) VIRTUAL INVISIBLE, ADD UNIQUE KEY %s (%s, %s)",
			table, flag, where, p.name(name), columns, flag)
	}
	if p.inexact || len(parts) == 0 || strings.Contains(ddl, sqltext.Hole) || strings.ContainsFunc(ddl, isUnprintable) {
		return ""
	}
	return ddl
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) }

var (
	plainName   = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
	notInName   = regexp.MustCompile(`[^a-z0-9_]+`)
	plainNumber = regexp.MustCompile(`^(?:0|-?[1-9]\d*)(?:\.\d+)?$`)
)

func identifier(name string) string { return notInName.ReplaceAllString(strings.ToLower(name), "_") }

type printer struct {
	table   *Table
	engine  Engine
	inexact bool
}

// name quotes where that is needed. A dot parts a schema from its table.
func (p *printer) name(name string) string {
	parts := strings.Split(cmp.Or(p.table.Spelling[name], name), ".")
	for i, part := range parts {
		switch {
		case plainName.MatchString(part) && !slices.Contains(reservedWords, part):
		case p.engine == MySQL:
			parts[i] = "`" + strings.ReplaceAll(part, "`", "``") + "`"
		default:
			parts[i] = sqltext.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// column prefers the table's own spelling to that of the code, which may be a field's name.
func (p *printer) column(name string) string {
	columns := p.table.Columns
	if i := slices.IndexFunc(columns, func(own string) bool { return Canon(own) == Canon(name) }); i >= 0 && !slices.Contains(columns, name) {
		name = columns[i]
	}
	return p.name(name)
}

var operatorSpellings = map[string]string{"=": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}

func (p *printer) condition(c sqltext.Predicate) string {
	column := p.column(c.Column)
	p.inexact = p.inexact || c.Fold || c.Sub != nil
	switch c.Op {
	case "null":
		return column + " IS NULL"
	case "notnull":
		return column + " IS NOT NULL"
	case "in":
		return column + " IN " + p.list(c.List)
	case "notin":
		return column + " NOT IN " + p.list(c.List)
	}
	if c.Any != nil {
		return p.disjunction(c.Any)
	}
	p.inexact = p.inexact || operatorSpellings[c.Op] == ""
	return column + " " + operatorSpellings[c.Op] + " " + p.literal(c.Value)
}

func (p *printer) disjunction(arms [][]sqltext.Predicate) string {
	var printed []string
	for _, arm := range arms {
		var conditions []string
		for _, c := range arm {
			conditions = append(conditions, p.condition(c))
		}
		p.inexact, printed = p.inexact || len(arm) == 0, append(printed, strings.Join(conditions, " AND "))
	}
	return "(" + strings.Join(printed, " OR ") + ")"
}

func (p *printer) list(members []sqltext.Expr) string {
	var printed []string
	for _, member := range members {
		printed = append(printed, p.literal(member))
	}
	p.inexact = p.inexact || len(members) == 0
	return "(" + strings.Join(printed, ", ") + ")"
}

func (p *printer) literal(e sqltext.Expr) string {
	// What a backslash means depends on the server's settings.
	p.inexact = p.inexact || !e.IsLiteral || e.Literal == "null" || strings.Contains(e.Literal, `\`)
	if !e.IsString && (plainNumber.MatchString(e.Literal) || e.Literal == "true" || e.Literal == "false") {
		return e.Literal
	}
	return sqltext.QuoteString(e.Literal)
}
