// Package fizz restates the migrations of gobuffalo/fizz as SQL, as far as they bear on keys.
package fizz

import (
	"cmp"
	"fmt"
	"strings"
	"text/template"

	"github.com/racevet/racevet/internal/sqltext"
)

// ToSQL returns what a migration does on pop's dialect of the given name.
func ToSQL(text, dialect string) (string, error) {
	// pop runs each file as a template first.
	parsed, err := template.New("migration").Parse(text)
	if err != nil {
		return "", err
	}
	var script strings.Builder
	if err := parsed.Execute(&script, map[string]string{"Dialect": dialect}); err != nil {
		return "", err
	}
	calls, err := parse(script.String())
	if err != nil {
		return "", err
	}
	var statements []string
	for _, c := range calls {
		statements = append(statements, restate(c)...)
	}
	return strings.Join(statements, "\n;"), nil
}

func restate(c call) []string {
	alter := "ALTER TABLE " + c.name(0)
	switch c.function {
	case "create_table":
		return createTable(c)
	case "drop_table":
		return []string{"DROP TABLE " + c.name(0)}
	case "rename_table":
		return []string{alter + " RENAME TO " + c.name(1)}
	case "add_column":
		return []string{alter + " ADD COLUMN " + column(c.name(1), c.arg(2), c.arg(3))}
	case "change_column":
		return []string{alter + " MODIFY COLUMN " + column(c.name(1), c.arg(2), c.arg(3))}
	case "drop_column":
		return []string{alter + " DROP COLUMN " + c.name(1)}
	case "rename_column":
		return []string{alter + " RENAME COLUMN " + c.name(1) + " TO " + c.name(2)}
	case "add_index":
		return index(c.arg(0).text, c.arg(1), c.arg(2))
	case "drop_index":
		return []string{alter + " DROP INDEX " + c.name(1)}
	case "rename_index":
		return []string{alter + " RENAME INDEX " + c.name(1) + " TO " + c.name(2)}
	case "sql", "raw":
		return []string{c.arg(0).text}
	}
	return nil
}

func createTable(table call) []string {
	var items, indexes []string
	for _, c := range table.block {
		switch c.function {
		case "t.Column":
			items = append(items, column(c.name(0), c.arg(1), c.arg(2)))
		case "t.PrimaryKey":
			items = append(items, "PRIMARY KEY "+sqltext.QuoteList(value{items: c.args}.texts()))
		case "t.Index":
			indexes = append(indexes, index(table.arg(0).text, c.arg(0), c.arg(1))...)
		}
	}
	return append([]string{fmt.Sprintf("CREATE TABLE %s (%s)", table.name(0), strings.Join(items, ", "))}, indexes...)
}

func column(name string, kind, options value) string {
	definition := name + " " + kind.text
	if _, nullable := options.fields["null"]; !nullable {
		definition += " NOT NULL"
	}
	if _, primary := options.fields["primary"]; primary {
		definition += " PRIMARY KEY"
	}
	if initial, ok := options.fields["default"]; ok {
		definition += " DEFAULT " + sqltext.QuoteString(initial.text)
	} else if raw, ok := options.fields["default_raw"]; ok {
		definition += " DEFAULT " + raw.text
	}
	return definition
}

func index(table string, columns, options value) []string {
	if options.fields["unique"].text != "true" {
		return nil
	}
	name := cmp.Or(options.fields["name"].text, table+"_"+strings.Join(columns.texts(), "_")+"_idx")
	return []string{"CREATE UNIQUE INDEX " + sqltext.Quote(name) + " ON " + sqltext.Quote(table) + sqltext.QuoteList(columns.texts())}
}
