package mirror

import (
	"errors"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"
	_ "unsafe" // for go:linkname

	_ "github.com/beego/beego/v2/client/orm"
	pg "github.com/go-pg/pg/v10/orm"
	pop "github.com/gobuffalo/flect/name"
	jinzhu "github.com/jinzhu/gorm"
	"github.com/pocketbase/dbx"
	"github.com/stretchr/testify/require"
	gorm "gorm.io/gorm/schema"
	"pgregory.net/rapid"
	"xorm.io/xorm/names"

	"github.com/racevet/racevet/internal/schema"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.checks", "1000")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// beego shows its rule only through a live database.
//
//go:linkname beegoSnake github.com/beego/beego/v2/client/orm/internal/models.SnakeString
func beegoSnake(name string) string

var goName = rapid.Custom(func(t *rapid.T) string {
	words := strings.Fields("User Order Status Key A B ID IDs UID UUID UI URL HTTP HTTPS IP IPv4 SKU OAuth UTF8 S3")
	later := rapid.SliceOfN(rapid.SampledFrom(append(words, "2", "_", "s")), 0, 3).Draw(t, "later")
	return rapid.SampledFrom(words).Draw(t, "first") + strings.Join(later, "")
})

func TestColumnNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := goName.Draw(t, "name")
		record := reflect.StructOf([]reflect.StructField{{Name: name, Type: reflect.TypeFor[int]()}})
		for orm, want := range map[schema.ORM]string{
			schema.Gorm:   gorm.NamingStrategy{}.ColumnName("", name),
			schema.GormV1: jinzhu.ToColumnName(name),
			schema.Xorm:   names.SnakeMapper{}.Obj2Table(name),
			schema.Bun:    bunTable(record).Fields[0].Name,
			schema.GoPG:   pg.GetTable(record).Fields[0].SQLName,
			schema.Beego:  beegoSnake(name),
			schema.Dbx:    dbx.DefaultFieldMapFunc(name),
		} {
			require.Equal(t, want, schema.Naming{}.Column(orm, name), "ORM %d", orm)
		}
	})
}

func TestTableNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := goName.Draw(t, "name")
		naming := schema.Naming{Tables: schema.Rule{Prefix: "p_"}, Singular: rapid.Bool().Draw(t, "singular"), Replace: []string{"SKU", "Sku"}}
		strategy := gorm.NamingStrategy{TablePrefix: "p_", SingularTable: naming.Singular, NameReplacer: strings.NewReplacer("SKU", "Sku")}
		if strategy.NoLowerCase = rapid.Bool().Draw(t, "same"); strategy.NoLowerCase {
			naming.Tables.Mapper = schema.SameMapper
		}
		require.Equal(t, strategy.TableName(name), naming.Table(schema.Gorm, name))

		for mapper, real := range map[schema.Mapper]names.Mapper{
			schema.DefaultMapper: names.SnakeMapper{}, schema.SameMapper: names.SameMapper{}, schema.GonicMapper: names.GonicMapper{},
		} {
			rule := schema.Rule{Mapper: mapper, Prefix: "p_", Suffix: "_s"}
			want := names.NewSuffixMapper(names.NewPrefixMapper(real, "p_"), "_s").Obj2Table(name)
			require.Equal(t, want, schema.Naming{Tables: rule}.Table(schema.Xorm, name))
		}
	})
}

// pop has an inflector of its own, so only the form in which tables are compared must agree.
func TestPopTableNames(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields("User Order Status Key Person Category Address Token Identity Session API"))
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfNDistinct(words, 1, 3, rapid.ID).Draw(t, "words"), "")
		require.Equal(t, schema.CanonTable(pop.Tableize(name)), schema.CanonTable(schema.Naming{}.Table(schema.Pop, name)))
	})
}
