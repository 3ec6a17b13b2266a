package mirror

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	pg "github.com/go-pg/pg/v10/orm"
	jinzhu "github.com/jinzhu/gorm"
	"github.com/jmoiron/sqlx/reflectx"
	"github.com/stretchr/testify/require"
	bun "github.com/uptrace/bun/schema"
	"go.mongodb.org/mongo-driver/v2/bson"
	gorm "gorm.io/gorm/schema"
	"pgregory.net/rapid"
	"xorm.io/xorm/caches"
	"xorm.io/xorm/dialects"
	"xorm.io/xorm/names"
	"xorm.io/xorm/schemas"
	"xorm.io/xorm/tags"

	"github.com/racevet/racevet/internal/schema"
)

// A grammar makes tags. From each group of options a tag takes one or none, and # stands for the field's number.
type grammar struct {
	key, start, separator string
	groups                [][]string
}

func (g grammar) draw(t *rapid.T, orm schema.ORM) (reflect.Type, *schema.Model) {
	var real []reflect.StructField
	var fields []schema.Field
	for i, name := range []string{"ShopID", "LastIPv4", "SKU", "Note"} {
		var options []string
		for _, group := range rapid.Permutation(g.groups).Draw(t, "groups") {
			if rapid.IntRange(0, 2).Draw(t, "taken") == 0 {
				options = append(options, rapid.SampledFrom(group).Draw(t, "option"))
			}
		}
		text := strings.ReplaceAll(g.start+strings.Join(options, g.separator), "#", fmt.Sprint(i))
		tag := fmt.Sprintf("%s:%q", g.key, text)
		real = append(real, reflect.StructField{Name: name, Tag: reflect.StructTag(tag), Type: reflect.TypeFor[int64]()})
		fields = append(fields, schema.Field{Name: name, Tag: tag, Type: "int64"})
	}
	return reflect.StructOf(real), schema.Naming{}.Model(schema.Struct{ORM: orm, Fields: fields}, "t")
}

// A shape is what is compared of a table.
type shape struct {
	columns, primary, readOnly []string
	keys                       map[string]bool
	version                    string
}

func (s *shape) addKey(columns []string) {
	if s.keys == nil {
		s.keys = map[string]bool{}
	}
	s.keys[strings.ToLower(fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(columns)))))] = true
}

func (s *shape) addColumn(name string, primary, readOnly bool) {
	name = strings.ToLower(name)
	if s.columns = append(s.columns, name); primary {
		s.primary = append(s.primary, name)
	}
	if readOnly {
		s.readOnly = append(s.readOnly, name)
	}
}

func shapeOf(table *schema.Table, fields ...schema.ModelField) shape {
	s := shape{columns: table.Columns, primary: table.PrimaryKey(), version: table.Version}
	for _, key := range table.Keys {
		if !key.Primary {
			s.addKey(key.Columns)
		}
	}
	for _, f := range fields {
		if f.ReadOnly {
			s.readOnly = append(s.readOnly, f.Column)
		}
	}
	return s
}

var gormGroups = [][]string{
	{"column:c#", "COLUMN:Name#"}, {"primaryKey", "primary_key", "primaryKey:false"}, {"unique", " UNIQUE", "unique:false"},
	{"uniqueIndex", "uniqueIndex:a", "uniqueindex:b,sort:desc", "uniqueIndex:,composite:c", "unique_index", "unique_index:a,b"},
	{"index", "index:a", "index:d,unique", "index:d", "index:,unique", "index:e,class:UNIQUE"},
	{"not null", "size:9", `comment:a\;b`}, {"->", "<-:create", "<-:update", "<-", "<-:false"},
}

func TestGormTags(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, model := grammar{key: "gorm", separator: ";", groups: gormGroups}.draw(t, schema.Gorm)
		parsed, err := gorm.ParseWithSpecialTableName(reflect.New(record).Interface(), &sync.Map{}, gorm.NamingStrategy{}, "t")
		require.NoError(t, err)
		var want shape
		for _, f := range parsed.Fields {
			if want.addColumn(f.DBName, f.PrimaryKey, !f.Updatable); f.Unique {
				want.addKey([]string{f.DBName})
			}
		}
		for _, index := range parsed.ParseIndexes() {
			var columns []string
			for _, f := range index.Fields {
				columns = append(columns, strings.ToLower(f.DBName))
			}
			if index.Class == "UNIQUE" {
				want.addKey(columns)
			}
		}
		require.Equal(t, want, shapeOf(&model.Table, model.Fields...))
	})
}

// A recorder is a database that only notes the statements that it is given.
type recorder struct {
	driver.Conn
	statements []string
}

func (r *recorder) Connect(context.Context) (driver.Conn, error) { return r, nil }
func (r *recorder) Driver() driver.Driver                        { return nil }
func (r *recorder) Close() error                                 { return nil }
func (r *recorder) Prepare(string) (driver.Stmt, error)          { return nil, errors.ErrUnsupported }

func (r *recorder) ExecContext(_ context.Context, text string, _ []driver.NamedValue) (driver.Result, error) {
	r.statements = append(r.statements, text)
	return driver.RowsAffected(0), nil
}

func fromDDL(text string) *schema.Table {
	return schema.New([]schema.File{{Path: "1.sql", Text: text}}).Table("t", ".")
}

func TestGormV1Tags(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, model := grammar{key: "gorm", separator: ";", groups: gormGroups}.draw(t, schema.GormV1)
		database := &recorder{}
		pool := sql.OpenDB(database)
		db, err := jinzhu.Open("postgres", pool)
		require.NoError(t, err)
		require.NoError(t, db.Table("t").CreateTable(reflect.New(record).Interface()).Error)
		require.NoError(t, pool.Close())
		require.Equal(t, shapeOf(fromDDL(strings.Join(database.statements, ";"))), shapeOf(&model.Table, model.Fields...))
	})
}

func TestXormTags(t *testing.T) {
	dialect, err := dialects.OpenDialect("sqlite3", "none.db")
	require.NoError(t, err)
	parser := tags.NewParser("xorm", dialect, names.SnakeMapper{}, names.SnakeMapper{}, caches.NewManager())
	g := grammar{key: "xorm", separator: " ", groups: [][]string{
		{"c#", "'text#'", "'Name#'"}, {"pk", "PK"}, {"unique", "UNIQUE", "index"}, {"unique(a)", "UNIQUE(b)", "INDEX(c)"},
		{"not null", "NOT NULL", "notnull", "null"}, {"BIGINT(20)", "decimal(9,2)", "int"},
		{"default 0", "DEFAULT 'a b'", "default(1)", "comment('unique, pk')"}, {"<-", "->", "created", "updated"},
	}}
	rapid.Check(t, func(t *rapid.T) {
		record, model := g.draw(t, schema.Xorm)
		parsed, err := parser.Parse(reflect.New(record))
		require.NoError(t, err)
		var want shape
		for _, c := range parsed.Columns() {
			want.addColumn(c.Name, c.IsPrimaryKey, c.MapType == schemas.ONLYFROMDB || c.IsCreated)
		}
		for _, index := range parsed.Indexes {
			if index.Type == schemas.UniqueType {
				want.addKey(strings.Fields(strings.ToLower(strings.Join(index.Cols, " "))))
			}
		}
		require.Equal(t, want, shapeOf(&model.Table, model.Fields...))
	})
}

func bunTable(record reflect.Type) *bun.Table {
	return bun.NewNopQueryGen().Dialect().Tables().Get(record)
}

// addGroups adds the keys of bun and go-pg, where each member of the unnamed group is a key of its own.
func addGroups[F any](s *shape, groups map[string][]F, column func(F) string) {
	for name, members := range groups {
		var columns []string
		for _, member := range members {
			if columns = append(columns, strings.ToLower(column(member))); name == "" {
				s.addKey(columns[len(columns)-1:])
			}
		}
		if name != "" {
			s.addKey(columns)
		}
	}
}

func TestBunTags(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, model := grammar{key: "bun", start: rapid.SampledFrom([]string{",", "c#,", "Name#,"}).Draw(t, "name"), separator: ",", groups: [][]string{
			{"pk"}, {"unique", "unique:a", `unique:"a,b"`}, {"column:d#"}, {"notnull", "nullzero", "skipupdate"}, {"type:numeric(9,2)", "default:0"},
		}}.draw(t, schema.Bun)
		var want shape
		table := bunTable(record)
		for _, f := range table.Fields {
			want.addColumn(f.Name, f.IsPK, f.SkipUpdate())
		}
		addGroups(&want, table.Unique, func(f *bun.Field) string { return f.Name })
		require.Equal(t, want, shapeOf(&model.Table, model.Fields...))
	})
}

func TestGoPGTags(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record, model := grammar{key: "pg", start: rapid.SampledFrom([]string{",", "c#,"}).Draw(t, "name"), separator: ",", groups: [][]string{
			{"pk"}, {"unique", "unique:a", "unique:'a,b'"}, {"notnull", "use_zero"}, {"type:'numeric(9,2)'", "default:0"},
		}}.draw(t, schema.GoPG)
		ddl, err := pg.NewCreateTableQuery(pg.NewQuery(nil, reflect.New(record).Interface()), nil).AppendQuery(pg.NewFormatter(), nil)
		require.NoError(t, err)
		_, definition, _ := strings.Cut(string(ddl), "(")
		// go-pg adds a key on all the columns that are each unique, which forbids nothing more.
		want, got := shapeOf(fromDDL("CREATE TABLE t ("+definition)), shapeOf(&model.Table)
		var each []string
		for _, f := range pg.GetTable(record).Unique[""] {
			each = append(each, f.SQLName)
		}
		got.addKey(each)
		want.addKey(each)
		require.Equal(t, want, got)
	})
}

func TestPlainTags(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := grammar{key: "db", groups: [][]string{{"c#", "c#,omitempty", "-", "Name#"}}}
		record, model := g.draw(t, schema.Sqlx)
		columns := slices.Collect(maps.Keys(reflectx.NewMapperFunc("db", strings.ToLower).TypeMap(record).Names))
		// sqlx takes an empty tag for an empty name, which no column has.
		require.Subset(t, model.Columns, strings.Fields(strings.ToLower(strings.Join(columns, " "))))

		g.key, g.groups = "bson", [][]string{{"c#", "c#,minsize", ",minsize", "-", "Name#"}}
		record, model = g.draw(t, schema.Bson)
		encoded, err := bson.Marshal(reflect.New(record).Interface())
		require.NoError(t, err)
		elements, err := bson.Raw(encoded).Elements()
		require.NoError(t, err)
		var want shape
		for _, element := range elements {
			want.addColumn(element.Key(), false, false)
		}
		require.Equal(t, want, shapeOf(&model.Table))
	})
}
