package liquibase

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// restate returns a change as SQL; empty if it has no bearing on keys.
func restate(e element) string {
	name := func(attr string) string { return sqltext.Quote(e.attr(attr)) }
	alter := "ALTER TABLE " + name("tableName")
	switch e.name() {
	case "sql":
		return cmp.Or(e.attr("sql"), e.Text)
	case "createTable":
		return fmt.Sprintf("CREATE TABLE %s (%s)", name("tableName"), strings.Join(definitions(e), ", "))
	case "addColumn":
		return fmt.Sprintf("%s ADD (%s)", alter, strings.Join(definitions(e), ", "))
	case "dropTable":
		return "DROP TABLE " + name("tableName")
	case "renameTable":
		return "ALTER TABLE " + name("oldTableName") + " RENAME TO " + name("newTableName")
	case "renameColumn":
		return alter + " RENAME COLUMN " + name("oldColumnName") + " TO " + name("newColumnName")
	case "dropColumn":
		return alter + " DROP COLUMN " + strings.Join(columnNames(e), ", DROP COLUMN ")
	case "addUniqueConstraint":
		return alter + " ADD " + key("UNIQUE", e.attr("constraintName"), strings.Split(e.attr("columnNames"), ","))
	case "addPrimaryKey":
		return alter + " ADD " + key("PRIMARY KEY", e.attr("constraintName"), strings.Split(e.attr("columnNames"), ","))
	case "dropUniqueConstraint":
		return alter + " DROP CONSTRAINT " + name("constraintName")
	case "dropPrimaryKey":
		return alter + " DROP PRIMARY KEY"
	case "createIndex":
		if e.is("unique") {
			return fmt.Sprintf("CREATE UNIQUE INDEX %s ON %s (%s)", name("indexName"), name("tableName"), strings.Join(columnNames(e), ", "))
		}
	case "dropIndex":
		return "DROP INDEX " + name("indexName")
	case "addNotNullConstraint":
		return alter + " ALTER COLUMN " + name("columnName") + " SET NOT NULL"
	case "dropNotNullConstraint":
		return alter + " ALTER COLUMN " + name("columnName") + " DROP NOT NULL"
	case "addDefaultValue":
		return alter + " ALTER COLUMN " + name("columnName") + " SET DEFAULT " + defaultValue(e)
	case "dropDefaultValue":
		return alter + " ALTER COLUMN " + name("columnName") + " DROP DEFAULT"
	}
	return ""
}

func columnNames(e element) []string {
	var names []string
	if single := e.attr("columnName"); single != "" {
		names = append(names, sqltext.Quote(single))
	}
	for _, column := range e.all("column") {
		if name := column.attr("name"); column.is("computed") || strings.Contains(name, "(") {
			names = append(names, name)
		} else {
			names = append(names, sqltext.Quote(name))
		}
	}
	return names
}

// definitions returns the columns of a change, and then their keys. Columns that name the same constraint share one key.
func definitions(e element) []string {
	var items, primary, uniqueNames []string
	unique := map[string][]string{}
	for _, column := range e.all("column") {
		name := column.attr("name")
		item := sqltext.Quote(name) + " " + cmp.Or(column.attr("type"), "text")
		if initial := defaultValue(column); initial != "" {
			item += " DEFAULT " + initial
		}
		for _, c := range column.all("constraints") {
			if strings.EqualFold(c.attr("nullable"), "false") {
				item += " NOT NULL"
			}
			if c.is("primaryKey") {
				primary = append(primary, name)
			}
			switch group := c.attr("uniqueConstraintName"); {
			case !c.is("unique"):
			case group == "":
				item += " UNIQUE"
			case unique[group] == nil:
				uniqueNames, unique[group] = append(uniqueNames, group), []string{name}
			default:
				unique[group] = append(unique[group], name)
			}
		}
		items = append(items, item)
	}
	if primary != nil {
		items = append(items, key("PRIMARY KEY", "", primary))
	}
	for _, group := range uniqueNames {
		items = append(items, key("UNIQUE", group, unique[group]))
	}
	return items
}

func key(kind, name string, columns []string) string {
	if name != "" {
		kind = "CONSTRAINT " + sqltext.Quote(name) + " " + kind
	}
	for i, column := range columns {
		columns[i] = strings.TrimSpace(column)
	}
	return kind + " " + sqltext.QuoteList(columns)
}

func defaultValue(e element) string {
	if text := e.attr("defaultValue"); text != "" {
		return sqltext.QuoteString(text)
	}
	return cmp.Or(e.attr("defaultValueNumeric"), e.attr("defaultValueBoolean"), e.attr("defaultValueComputed"))
}
