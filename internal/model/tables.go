package model

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/memo"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
)

// Tables is what a program shows of its database.
type Tables struct {
	program  *link.Program
	project  *project.Project
	database func() *schema.Database
	queries  func() map[string]string
	// levels is what the program's own packages say of isolation.
	levels func() levels
	// dialects holds the engines to which each ORM that needs a dialect can speak.
	dialects func() map[schema.ORM]schema.Engine
	// Executors finds the functions that run the statements which they are given.
	Executors func() *link.Executors

	models    memo.Map[modelKey, *mapping]
	texts     memo.Map[string, *parsedText]
	described memo.Map[tableKey, description]
	sessions  memo.Map[*flow.Package, levels]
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
	table     *schema.Table
	engines   schema.Engine
	knowledge schema.Knowledge
}

// NewTables prepares to read what a program and its project show of the database.
func NewTables(p *link.Program, proj *project.Project) *Tables {
	ts := &Tables{program: p, project: proj}
	ts.database, ts.queries = sync.OnceValue(ts.readDatabase), sync.OnceValue(ts.readQueries)
	ts.levels, ts.Executors = sync.OnceValue(ts.readLevels), sync.OnceValue(p.FindExecutors)
	ts.dialects = sync.OnceValue(ts.readDialects)
	return ts
}

func (ts *Tables) readDatabase() *schema.Database {
	p := schema.Program{
		Files: slices.Clone(ts.project.SQLFiles()), Configured: schema.EngineNamed(ts.project.Config.Engine),
		Tags: ts.tags, Fields: ts.fieldsOf,
	}
	var borrowed schema.Engine // a helper module may link every driver
	for _, u := range ts.program.Units {
		for _, file := range u.DDL {
			file.Path = path.Join(ts.project.RelDir(u.Path), file.Path)
			p.Files = append(p.Files, file)
		}
		for _, imported := range u.Imports {
			if library := catalog.LibraryOf(imported); library != nil {
				if u.Borrowed {
					borrowed |= library.Engine
				} else {
					p.Linked |= library.Engine
				}
				if library.Store == state.Table {
					p.ORMs = append(p.ORMs, library.ORM)
				}
			}
		}
	}
	p.Linked = cmp.Or(p.Linked, borrowed)
	return schema.NewDatabase(p)
}

func (ts *Tables) readDialects() map[schema.ORM]schema.Engine {
	dialects := map[schema.ORM]schema.Engine{}
	for _, u := range ts.program.Units {
		for _, imported := range u.Imports {
			if library := catalog.LibraryOf(imported); library != nil && library.Dialect {
				dialects[library.ORM] |= library.Engine
			}
		}
	}
	return dialects
}

func (ts *Tables) tags(yield func(symbol, tag string) bool) {
	for _, u := range ts.program.Units {
		for _, d := range u.Decls {
			for _, field := range d.Fields {
				if field.Tag != "" && !yield(d.Name, field.Tag) {
					return
				}
			}
		}
	}
}

func (ts *Tables) fieldsOf(symbol string) []schema.Field {
	if d := ts.program.Decl(symbol); d != nil {
		return ts.schemaFields(d.Fields, nil, map[string][]flow.Field{})
	}
	return nil
}

func queryName(name string) string { return canon(strings.ReplaceAll(name, "-", "")) }

func (ts *Tables) readQueries() map[string]string {
	queries := map[string]string{}
	for _, file := range ts.project.SQLFiles() {
		named := sqltext.NamedQueries(file.Text)
		for _, name := range slices.Sorted(maps.Keys(named)) {
			queries[queryName(name)] = named[name]
		}
		if base := path.Base(file.Path); len(named) == 0 && file.Call == nil && !schema.IsDDL(file.Text) {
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
		var mapped *schema.Model
		if own != nil {
			mapped = &own.Model
		}
		d := ts.database().Describe(name, ts.project.RelDir(pkgPath), mapped)
		return description{table: d.Table, engines: d.Engines, knowledge: d.Knowledge}
	})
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
