package effects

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
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// memo computes each key's value once, or rarely twice. It is safe for concurrent use.
type memo[K comparable, V comparable] struct{ known sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	v, ok := m.known.Load(key)
	if !ok {
		v, _ = m.known.LoadOrStore(key, compute())
	}
	return v.(V)
}

// tables is what a program shows of its database.
type tables struct {
	program *Program
	ddl     func() *schema.Set
	// tagged holds the models whose tags define a table, by the table's canonical name.
	tagged  func() map[string][]*model
	queries func() map[string]string
	drivers schema.Engine

	models    memo[modelKey, *model]
	texts     memo[string, *parsedText]
	described memo[tableKey, description]
}

type parsedText struct {
	statements []sqltext.Statement
	err        error
}

type tableKey struct {
	name, pkgPath string
	model         *model
}

type description struct {
	table    *schema.Table
	engines  schema.Engine
	migrated bool
}

func newTables(p *Program) *tables {
	ts := &tables{program: p}
	ts.ddl, ts.tagged, ts.queries = sync.OnceValue(ts.readDDL), sync.OnceValue(ts.readTags), sync.OnceValue(ts.readQueries)
	for _, u := range p.order {
		for _, imported := range u.Imports {
			if library := catalog.LibraryOf(imported); library != nil {
				ts.drivers |= library.Engine
			}
		}
	}
	return ts
}

func (ts *tables) readDDL() *schema.Set {
	files := slices.Clone(ts.program.project.SQLFiles())
	for _, u := range ts.program.order {
		for _, file := range u.DDL {
			file.Path = path.Join(ts.program.project.RelDir(u.Path), file.Path)
			files = append(files, file)
		}
	}
	return schema.New(files)
}

func (ts *tables) readTags() map[string][]*model {
	tagged := map[string][]*model{}
	for _, u := range ts.program.order {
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

func (ts *tables) readQueries() map[string]string {
	queries := map[string]string{}
	for _, file := range ts.program.project.SQLFiles() {
		named := sqltext.NamedQueries(file.Text)
		for _, name := range slices.Sorted(maps.Keys(named)) {
			queries[queryName(name)] = named[name]
		}
		if base := path.Base(file.Path); len(named) == 0 && !schema.IsDDL(file.Text) {
			queries[queryName(base)] = file.Text
		}
	}
	for _, u := range ts.program.order {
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
func (ts *tables) namedQuery(name string) string {
	if name == "" {
		return ""
	}
	return ts.queries()[queryName(path.Base(name))]
}

func (ts *tables) parse(text string) ([]sqltext.Statement, error) {
	parsed := ts.texts.get(text, func() *parsedText {
		statements, err := sqltext.Parse(text)
		return &parsedText{statements, err}
	})
	return parsed.statements, parsed.err
}

// describe joins what the DDL and every model say of a table, as the code in a package sees it.
func (ts *tables) describe(name, pkgPath string, own *model) description {
	return ts.described.get(tableKey{name, pkgPath, own}, func() description {
		dir := ts.program.project.RelDir(pkgPath)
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

func (ts *tables) engines(table *schema.Table, dir string) schema.Engine {
	declared := map[string]schema.Engine{config.Postgres: schema.Postgres, config.MySQL: schema.MySQL, config.SQLite: schema.SQLite}
	switch {
	case ts.program.Config.Engine != "":
		return declared[ts.program.Config.Engine]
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

// ExpectsDuplicate reports whether the code around a write, or a helper that it calls, tests for a duplicate-key error.
func (p *Program) ExpectsDuplicate(write *Event) bool {
	expects := func(fn *flow.Func) bool { return slices.Contains(fn.Package().ExpectDuplicates, fn.Decl) }
	for call := write.Call; call != nil; call = call.Parent {
		if expects(call.Func) || slices.ContainsFunc(call.Func.Uses, func(id flow.OperandID) bool {
			helper := p.functions[call.Func.Package().Operands[id].Text]
			return helper != nil && helper.reaches&reachesStore == 0 && expects(helper.Func)
		}) {
			return true
		}
	}
	return false
}
