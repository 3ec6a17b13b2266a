package model

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/memo"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// Tables is what a program shows of its database.
type Tables struct {
	program *link.Program
	project *project.Project
	ddl     func() *schema.Set
	// tagged holds the models whose tags define a table, by the table's canonical name.
	tagged  func() map[string][]*mapping
	queries func() map[string]string
	drivers schema.Engine

	models    memo.Map[modelKey, *mapping]
	texts     memo.Map[string, *parsedText]
	described memo.Map[tableKey, description]
}

type parsedText struct {
	statements []sqltext.Statement
	err        error
}

type tableKey struct {
	name, pkgPath string
	model         *mapping
}

type description struct {
	table    *schema.Table
	engines  schema.Engine
	migrated bool
}

// NewTables prepares to read what a program and its project show of the database.
func NewTables(p *link.Program, proj *project.Project) *Tables {
	ts := &Tables{program: p, project: proj}
	ts.ddl, ts.tagged, ts.queries = sync.OnceValue(ts.readDDL), sync.OnceValue(ts.readTags), sync.OnceValue(ts.readQueries)
	for _, u := range p.Units {
		for _, imported := range u.Imports {
			if library := catalog.LibraryOf(imported); library != nil {
				ts.drivers |= library.Engine
			}
		}
	}
	return ts
}

func (ts *Tables) readDDL() *schema.Set {
	files := slices.Clone(ts.project.SQLFiles())
	for _, u := range ts.program.Units {
		for _, file := range u.DDL {
			file.Path = path.Join(ts.project.RelDir(u.Path), file.Path)
			files = append(files, file)
		}
	}
	return schema.New(files)
}

func (ts *Tables) readTags() map[string][]*mapping {
	tagged := map[string][]*mapping{}
	for _, u := range ts.program.Units {
		for _, d := range u.Decls {
			for _, orm := range []struct {
				tag string
				schema.ORM
			}{{`gorm:"`, schema.Gorm}, {`xorm:"`, schema.Xorm}, {`bun:"`, schema.Bun}, {`pg:"`, schema.GoPG}, {`orm:"`, schema.Beego}} {
				if slices.ContainsFunc(d.Fields, func(f flow.Field) bool { return strings.Contains(" "+f.Tag, " "+orm.tag) }) {
					mo := ts.model(orm.ORM, d.Name)
					tagged[schema.CanonTable(mo.Name)] = append(tagged[schema.CanonTable(mo.Name)], mo)
				}
			}
		}
	}
	return tagged
}

func queryName(name string) string { return canon(strings.ReplaceAll(name, "-", "")) }

func (ts *Tables) readQueries() map[string]string {
	queries := map[string]string{}
	for _, file := range ts.project.SQLFiles() {
		named := sqltext.NamedQueries(file.Text)
		for _, name := range slices.Sorted(maps.Keys(named)) {
			queries[queryName(name)] = named[name]
		}
		if base := path.Base(file.Path); len(named) == 0 && !schema.IsDDL(file.Text) {
			queries[queryName(base)] = file.Text
		}
	}
	for _, u := range ts.program.Units {
		for _, d := range u.Decls {
			for _, field := range d.Fields { // goyesql fills a field by its tag
				if name := queryName(field.Name); queries[name] == "" && strings.Contains(field.Tag, `query:"`) {
					queries[name] = queries[queryName(reflect.StructTag(field.Tag).Get("query"))]
				}
			}
		}
	}
	return queries
}

// namedQuery is the query of that name in the project's .sql files, or the file of that name.
func (ts *Tables) namedQuery(name string) string {
	if name == "" {
		return ""
	}
	return ts.queries()[queryName(path.Base(name))]
}

func (ts *Tables) parse(text string) ([]sqltext.Statement, error) {
	parsed := ts.texts.Get(text, func() *parsedText {
		statements, err := sqltext.Parse(text)
		return &parsedText{statements, err}
	})
	return parsed.statements, parsed.err
}

// describe joins what the DDL and every model say of a table, as the code in a package sees it.
func (ts *Tables) describe(name, pkgPath string, own *mapping) description {
	return ts.described.Get(tableKey{name, pkgPath, own}, func() description {
		dir := ts.project.RelDir(pkgPath)
		var d description
		add := func(t *schema.Table) {
			if d.table == nil {
				d.table = &schema.Table{Name: t.Name, Engines: t.Engines}
			}
			d.table.Keys, d.table.Checks = append(d.table.Keys, t.Keys...), append(d.table.Checks, t.Checks...)
			d.table.Exclusion = d.table.Exclusion || t.Exclusion
			d.table.Columns = append(d.table.Columns, t.Columns...)
		}
		if t := ts.ddl().Table(name, dir); t != nil {
			add(t)
			d.migrated = true
		}
		if own != nil {
			add(&own.Table)
			d.table.Version = own.Version
		}
		for _, other := range ts.tagged()[schema.CanonTable(name)] {
			add(&other.Table)
		}
		d.engines = ts.engines(d.table, dir)
		return d
	})
}

func (ts *Tables) engines(table *schema.Table, dir string) schema.Engine {
	declared := map[string]schema.Engine{config.Postgres: schema.Postgres, config.MySQL: schema.MySQL, config.SQLite: schema.SQLite}
	switch {
	case ts.project.Config.Engine != "":
		return declared[ts.project.Config.Engine]
	case table != nil && table.Engines != 0 && (ts.drivers == 0 || table.Engines&ts.drivers != 0):
		if ts.drivers == 0 {
			return table.Engines
		}
		return table.Engines & ts.drivers
	case ts.drivers != 0:
		return ts.drivers
	}
	return ts.ddl().Engines(dir)
}

// Embedded gives the text of each variable that embeds a .sql file, by its qualified name.
func (ts *Tables) Embedded() map[string]string {
	texts := map[string]string{}
	for _, u := range ts.program.Units {
		for _, embed := range u.Embeds {
			for _, file := range ts.project.SQLFiles() {
				if file.Path == path.Join(ts.project.RelDir(u.Path), embed.File) {
					texts[u.Path+"."+embed.Variable] = file.Text
				}
			}
		}
	}
	return texts
}
