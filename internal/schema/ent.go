package schema

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/racevet/racevet/internal/sqltext"
)

// FromEnt turns the ent schemas and the generated migration tables among one package's files into DDL,
// by syntax alone. It returns one File per table. Each Path is relative to the package's folder.
func FromEnt(files []*ast.File) []File {
	p := entPackage{methods: map[string]map[string]ast.Node{}, values: map[string]ast.Expr{}, embeds: map[string][]string{}}
	for _, file := range files {
		if slices.ContainsFunc(file.Imports, importsEnt) {
			p.collect(file)
		}
	}
	var out []File
	for i, t := range append(p.generatedTables(), p.declaredTables()...) {
		out = append(out, File{Path: "schema.go", Text: t.ddl(), Order: i})
	}
	return out
}

func importsEnt(spec *ast.ImportSpec) bool {
	return strings.HasPrefix(spec.Path.Value, `"entgo.io/ent`) || strings.HasPrefix(spec.Path.Value, `"github.com/facebook/ent`)
}

// An entTable is a table on its way to DDL.
type entTable struct {
	name             string
	columns, primary []string
	keys             []entKey
	checks           []string
}

type entKey struct {
	columns []string
	where   string
}

func (t *entTable) ddl() string {
	var items []string
	for _, column := range t.columns {
		items = append(items, sqltext.Quote(column))
	}
	if len(t.primary) > 0 {
		items = append(items, "PRIMARY KEY "+sqltext.QuoteList(t.primary))
	}
	for _, check := range t.checks {
		items = append(items, "CHECK ("+check+")")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "CREATE TABLE %s (%s);\n", sqltext.Quote(t.name), strings.Join(items, ", "))
	for i, key := range t.keys {
		name := sqltext.Quote(fmt.Sprintf("%s_%d", t.name, i))
		fmt.Fprintf(&text, "CREATE UNIQUE INDEX %s ON %s %s", name, sqltext.Quote(t.name), sqltext.QuoteList(key.columns))
		if key.where != "" {
			text.WriteString(" WHERE " + key.where)
		}
		text.WriteString(";\n")
	}
	return text.String()
}

// declaredTables reads the types that embed ent.Schema.
func (p entPackage) declaredTables() []*entTable {
	var tables []*entTable
	for _, name := range slices.Sorted(maps.Keys(p.embeds)) {
		if slices.Contains(p.embeds[name], "ent.Schema") {
			tables = append(tables, p.declaredTable(name))
		}
	}
	return tables
}

func (p entPackage) declaredTable(typeName string) *entTable {
	t := &entTable{name: inflection.Plural(snake(typeName)), columns: []string{"id"}, primary: []string{"id"}}
	owners := append(p.mixins(typeName), typeName)
	each := func(method, builder string, visit func(chain)) {
		for _, owner := range owners {
			for _, c := range chains(p.methods[owner][method], builder) {
				visit(c)
			}
		}
	}
	// Indexes name fields and edges, not columns.
	fields, edges := map[string]string{}, map[string]string{}
	each("Fields", "field", func(c chain) {
		column := cmp.Or(p.text(c.arg("StorageKey", 0)), p.text(c.arg(c.root, 0)))
		fields[p.text(c.arg(c.root, 0))], t.columns = column, appendNew(t.columns, column)
		if c.has("Unique") {
			t.keys = append(t.keys, entKey{columns: []string{column}})
		}
	})
	each("Edges", "edge", func(c chain) {
		if name, column, oneToOne := p.edgeColumn(typeName, c); column != "" {
			column = cmp.Or(fields[column], column)
			edges[name], t.columns = column, appendNew(t.columns, column)
			if oneToOne {
				t.keys = append(t.keys, entKey{columns: []string{column}})
			}
		}
	})
	each("Indexes", "index", func(c chain) {
		key := entKey{where: p.indexFilter(c.calls["Annotations"])}
		for _, arg := range c.calls["Fields"] {
			key.columns = append(key.columns, cmp.Or(fields[p.text(arg)], p.text(arg), unknownColumn))
		}
		for _, arg := range c.calls["Edges"] {
			key.columns = append(key.columns, cmp.Or(edges[p.text(arg)], p.text(arg), unknownColumn))
		}
		if c.has("Unique") {
			t.keys = append(t.keys, key)
		}
	})
	each("Annotations", "field", func(c chain) { t.primary = p.texts(c.calls["ID"]) })
	p.annotate(t, p.methods[typeName]["Annotations"])
	p.annotate(t, p.methods[typeName]["Config"])
	return t
}

// edgeColumn returns the foreign key that a unique edge puts in the owner's table, if it does.
func (p entPackage) edgeColumn(owner string, c chain) (name, column string, oneToOne bool) {
	name, column = p.text(c.arg(c.root, 0)), p.text(c.arg("Field", 0))
	if !c.has("Unique") {
		return name, "", false
	}
	if c.root == "To" {
		if c.has("From") { // Both ends in one type.
			name = p.text(c.arg("From", 0))
		}
		return name, cmp.Or(column, snake(owner)+"_"+p.text(c.arg("To", 0))), false
	}
	other, ref := rootName(c.arg("From", 1)), p.text(c.arg("Ref", 0))
	oneToOne = slices.ContainsFunc(chains(p.methods[other]["Edges"], "edge"), func(to chain) bool {
		return to.root == "To" && p.text(to.arg("To", 0)) == ref && to.has("Unique")
	})
	return name, cmp.Or(column, snake(other)+"_"+ref), oneToOne
}

// mixins returns the package's own types that a schema mixes in.
func (p entPackage) mixins(typeName string) []string {
	var names []string
	inspect(p.methods[typeName]["Mixin"], func(literal *ast.CompositeLit) {
		if name, ok := literal.Type.(*ast.Ident); ok {
			names = append(names, name.Name)
		}
	})
	return names
}

func (p entPackage) indexFilter(annotations []ast.Expr) (where string) {
	for _, annotation := range annotations {
		for _, c := range chains(annotation, "entsql") {
			where = cmp.Or(where, p.text(c.arg("IndexWhere", 0)))
		}
		where = cmp.Or(where, p.text(p.field(annotation, "Where")))
	}
	return where
}

// annotate takes the table's name and checks from entsql annotations.
func (p entPackage) annotate(t *entTable, node ast.Node) {
	add := func(table, check, checks ast.Expr) {
		t.name = cmp.Or(p.text(table), t.name)
		for _, entry := range append(p.elements(checks), check) {
			if text := p.text(entry); text != "" {
				t.checks = append(t.checks, text)
			}
		}
	}
	inspect(node, func(literal *ast.CompositeLit) {
		add(p.field(literal, "Table"), p.field(literal, "Check"), p.field(literal, "Checks"))
	})
	for _, c := range chains(node, "entsql") {
		add(c.arg("Table", 0), c.arg("Check", 0), c.arg("Checks", 0))
	}
}

// generatedTables reads the schema.Table variables of ent/migrate/schema.go.
func (p entPackage) generatedTables() []*entTable {
	var tables []*entTable
	for _, name := range slices.Sorted(maps.Keys(p.values)) {
		table := p.values[name]
		t := &entTable{name: p.text(p.field(table, "Name")), primary: p.columnNames(p.field(table, "PrimaryKey"))}
		if t.columns = p.columnNames(p.field(table, "Columns")); t.name == "" || t.columns == nil {
			continue
		}
		for i, column := range p.elements(p.field(table, "Columns")) {
			if rootName(p.field(column, "Unique")) == "true" {
				t.keys = append(t.keys, entKey{columns: t.columns[i : i+1]})
			}
		}
		for _, index := range p.elements(p.field(table, "Indexes")) {
			if rootName(p.field(index, "Unique")) == "true" {
				where := p.indexFilter([]ast.Expr{p.field(index, "Annotation")})
				t.keys = append(t.keys, entKey{p.columnNames(p.field(index, "Columns")), where})
			}
		}
		// The generated init function assigns the checks.
		for _, method := range slices.Sorted(maps.Keys(p.methods[name])) {
			p.annotate(t, p.methods[name][method])
		}
		tables = append(tables, t)
	}
	return tables
}

func (p entPackage) columnNames(list ast.Expr) []string {
	var names []string
	for _, column := range p.elements(list) {
		names = append(names, cmp.Or(p.text(p.field(column, "Name")), unknownColumn))
	}
	return names
}
