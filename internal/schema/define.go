package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// primarySuffix ends PostgreSQL's default name for a primary key.
const primarySuffix = "pkey"

// define reads one item of CREATE TABLE or ADD: a column or a constraint.
func (t *draft) define(item syntax.List) {
	var name string
	if item.Take("constraint") {
		if item.Skip("if not exists"); !item.At(0).Is("unique", "primary", "check", "foreign") {
			name = item.Next().Text
		}
	}
	switch {
	case item.Starts("unique using index"), item.Starts("primary key using index"):
		t.adoptIndex(name, item)
	case item.Take("primary key"):
		t.addKey(name, primarySuffix, firstGroup(item), nil)
	case item.Take("unique"):
		item.Skip("key", "index", "if not exists", "nulls not distinct", "nulls distinct")
		if item.At(0).IsName() && !item.Starts("using") {
			name = item[0].Text
		}
		t.addKey(name, "key", firstGroup(item), nil)
	case item.Take("check"):
		t.addCheck(name, item)
	case item.Starts("exclude using"), item.Starts("exclude") && item.At(1).Kind == syntax.Group:
		key, _ := readKey(firstGroup(item))
		t.add(constraint{kind: exclusion, name: name, Key: key}, key.Columns, "excl")
	case item.Starts("foreign key"), isPlainIndex(item):
	default:
		t.defineColumn(item)
	}
}

// isPlainIndex tells MySQL's KEY name (a, b) from a column named key.
func isPlainIndex(item syntax.List) bool {
	if !item.At(0).Is("key", "index", "fulltext", "spatial") {
		return false
	}
	item.Skip("key", "index", "fulltext", "spatial", "if not exists")
	if item.At(0).Kind != syntax.Group {
		item.Next()
	}
	return item.Starts("using") || item.At(0).Kind == syntax.Group && item[0].Kids.At(0).Kind != syntax.Number
}

func firstGroup(list syntax.List) syntax.List {
	return list.At(slices.IndexFunc(list, func(n syntax.Node) bool { return n.Kind == syntax.Group })).Kids
}

func (t *draft) adoptIndex(name string, item syntax.List) {
	index := item.After("using index").At(0).Text
	for i, c := range t.constraints {
		if c.name == index {
			t.constraints[i].Primary = item.Starts("primary")
		}
	}
	t.renameConstraint(index, name)
}

func (t *draft) defineColumn(item syntax.List) {
	if !item.At(0).IsName() {
		return
	}
	column, options := item[:1], item[1:]
	t.addColumn(column[0].Text)
	for name := ""; len(options) > 0; {
		switch {
		case options.Take("constraint"):
			name = options.Next().Text
			continue
		case options.Take("primary key"):
			t.addKey(name, primarySuffix, column, nil)
		case options.Take("unique"):
			t.addKey(name, "key", column, nil)
		case options.Take("check"):
			t.addCheck(name, options)
		case options.Take("as") && options.At(0).Kind == syntax.Group:
			if t.generated == nil {
				t.generated = map[string]Key{}
			}
			t.generated[column[0].Text] = keyPart(options[0].Kids)
		default:
			options.Next()
		}
		name = ""
	}
}

func (t *draft) addKey(name, suffix string, parts, where syntax.List) {
	key, ok := readKey(parts)
	if !ok {
		return
	}
	key.Primary, key.Where = suffix == primarySuffix, append(key.Where, sqltext.ReadFilter(where)...)
	c := constraint{name: name, Key: key}
	var named []string
	if key.Primary {
		c.mysqlName = "primary"
	} else if name == "" {
		// PostgreSQL names an expression after its function.
		for _, part := range parts.Split(",") {
			named = append(named, part.Unwrap().At(0).Text)
		}
		c.mysqlName = named[0]
	}
	t.add(c, named, suffix)
}

func (t *draft) addCheck(name string, options syntax.List) {
	if options.From(1).Starts("not enforced") {
		return
	}
	c := constraint{kind: check, name: name, Key: Key{Columns: sqltext.ReadExpr(options.At(0).Kids).Columns}}
	if name == "" {
		for n := 1; c.mysqlName == "" || t.hasConstraint(c.mysqlName); n++ {
			c.mysqlName = fmt.Sprintf("%s_chk_%d", t.name, n)
		}
	}
	if len(c.Columns) == 1 {
		t.add(c, c.Columns, "check")
	} else {
		t.add(c, nil, "check")
	}
}

func (t *draft) hasConstraint(name string) bool {
	return slices.ContainsFunc(t.constraints, func(c constraint) bool { return c.isNamed(name) })
}

// maxConstraints is far above what any engine allows on a table. It bounds the cost of other input.
const maxConstraints = 256

// add records a constraint. One that repeats another, as when a migration is replayed on a dump, replaces it.
func (t *draft) add(c constraint, namedAfter []string, suffix string) {
	if c.name == "" {
		c.name = defaultName(t.name, strings.Join(namedAfter, "_"), suffix)
	}
	t.removeWhere(func(known constraint) bool { return known.name == c.name && slices.Equal(known.Columns, c.Columns) })
	if len(t.constraints) < maxConstraints {
		t.constraints = append(t.constraints, c)
	}
}

// defaultName is PostgreSQL's name for a constraint: it shortens the longer part until 63 bytes hold all.
func defaultName(table, columns, suffix string) string {
	if columns != "" {
		columns = "_" + columns
	}
	for len(table)+len(columns)+1+len(suffix) > 63 {
		if len(table) >= len(columns) {
			table = table[:len(table)-1]
		} else {
			columns = columns[:len(columns)-1]
		}
	}
	return table + columns + "_" + suffix
}

// readKey reads the column list of a key. It fails if a part is unknown, for the rest would claim too much.
func readKey(list syntax.List) (Key, bool) {
	var key Key
	parts := list.Split(",")
	for _, part := range parts {
		name, args := part.Call(0)
		switch prefixLength := len(args) == 1 && args[0].Kind == syntax.Number; {
		case part[0].Kind == syntax.Group:
			key.extend(keyPart(part[:1]))
		case name != "" && !prefixLength:
			key.extend(keyPart(part[:2]))
		case part[0].IsName():
			key.Columns = appendNew(key.Columns, part[0].Text)
		default:
			return Key{}, false
		}
	}
	return key, len(parts) > 0
}

// keyPart reads an indexed expression. One that is null unless a test holds makes the key partial.
func keyPart(value syntax.List) Key {
	value = value.Unwrap()
	var test syntax.List
	name, args := value.Call(0)
	if arms := args.Split(","); name == "if" && len(arms) == 3 && arms[2].Starts("null") {
		test, value = arms[0], arms[1]
	} else if rest := value; rest.Take("case when") && !rest.Has("when") && (!rest.Has("else") || rest.Has("else null")) {
		test, value, _ = rest.Cut("then")
	}
	return Key{Columns: sqltext.ReadExpr(value).Columns, Where: sqltext.ReadFilter(test)}
}
