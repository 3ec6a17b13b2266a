package schema_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/schema"
)

func TestModels(t *testing.T) {
	type fields = []schema.Field
	for _, c := range []struct {
		orm                    schema.ORM
		fields                 fields
		columns, keys, version string
	}{
		{schema.Gorm, fields{
			{Name: "Model", Anonymous: true, Embedded: fields{{Name: "ID", Tag: `gorm:"primarykey"`}, {Name: "UpdatedAt"}}},
			{Name: "ShopID", Tag: `gorm:"uniqueIndex:k,where:gone IS NULL;<-:create"`},
			{Name: "SKU", Tag: `gorm:"column:code;index:k;check:sane,code <> ''"`},
			{Name: "Plain", Tag: `gorm:"index"`}, {Name: "Skip", Tag: `gorm:"-"`}, {Name: "hidden"},
			{Name: "Shop", Embedded: fields{{Name: "ID"}}},
			{Name: "Home", Tag: `gorm:"embedded;embeddedPrefix:home_"`, Embedded: fields{{Name: "URL", Tag: `gorm:"unique"`}}},
			{Name: "Rev", Type: "gorm.io/plugin/optimisticlock.Version"},
		}, "order_lines: id updated_at@ shop_id! code plain home_url rev", "pk[id] [shop_id code]if(gone null) [home_url] check[code]", "rev"},
		{schema.Gorm, fields{
			{Name: "Shop", Type: "string", Tag: `gorm:"unique;foreignKey:shop;references:Code"`},
		}, "order_lines: shop", "[shop]", ""},
		{schema.Bun, fields{
			{Name: "BaseModel", Anonymous: true, Tag: `bun:"table:lines,alias:l"`},
			{Name: "Code", Tag: `bun:",pk,type:numeric(9,2)"`}, {Name: "A", Tag: `bun:"x,unique:g"`}, {Name: "B", Tag: `bun:",unique:g,unique,skipupdate"`},
			{Name: "Shop", Tag: `bun:"rel:belongs-to"`}, {Name: "Note"},
		}, "lines: code x b! note", "pk[code] [x b] [b]", ""},
		{schema.Xorm, fields{
			{Name: "ID", Tag: `xorm:"not null pk autoincr BIGINT(20) id"`},
			{Name: "A", Tag: `xorm:"default '' UNIQUE(s) VARCHAR(64) source"`}, {Name: "B", Tag: `xorm:"'text' unique(s) default 0 comment('a (b)')"`},
			{Name: "Made", Tag: `xorm:"created"`}, {Name: "Rev", Tag: `xorm:"version"`},
		}, "order_line: id source text made!@ rev", "pk[id] [source text]", "rev"},
		{schema.Sqlx, fields{{Name: "ID"}, {Name: "A", Tag: `db:"b_c"`}, {Name: "D", Tag: `db:"-"`}}, "order_lines: id b_c", "pk[id]", ""},
		{schema.Bson, fields{{Name: "Key", Tag: `bson:"_id,omitempty"`}, {Name: "In", Tag: `bson:",inline"`, Embedded: fields{{Name: "SeatCount"}}}}, "order_lines: _id seatcount", "pk[_id]", ""},
	} {
		model := schema.Naming{}.Model(schema.Struct{ORM: c.orm, Symbol: "shop.OrderLine", Fields: c.fields}, "")
		columns := model.Name + ":"
		for _, f := range model.Fields {
			columns += " " + f.Column + map[bool]string{true: "!"}[f.ReadOnly] + map[bool]string{true: "@"}[f.AutoTime]
		}
		assert.Equal(t, []string{c.columns, c.keys, c.version}, []string{columns, show(&model.Table), model.Version})
	}
}

func fromEnt(t *testing.T, source string) *schema.Set {
	file, err := parser.ParseFile(token.NewFileSet(), "x.go", strings.TrimSpace(source), 0)
	require.NoError(t, err)
	return schema.New(schema.FromEnt([]*ast.File{file}))
}

func TestEntSchemas(t *testing.T) {
	set := fromEnt(t, `
package schema
import "entgo.io/ent"
type Slugged struct{ mixin.Schema }
func (Slugged) Fields() []ent.Field { return []ent.Field{field.String("slug").Unique()} }
type Member struct{ ent.Schema }
func (Member) Edges() []ent.Edge { return []ent.Edge{edge.To("badge", Badge.Type).Unique()} }
type Badge struct{ ent.Schema }
func (Badge) Mixin() []ent.Mixin { return []ent.Mixin{Slugged{}} }
func (Badge) Fields() []ent.Field { return []ent.Field{field.String("title").StorageKey("label"), field.Int("uses")} }
func (Badge) Edges() []ent.Edge { return []ent.Edge{edge.From("owner", Member.Type).Ref("badge").Unique()} }
func (Badge) Indexes() []ent.Index {
	return []ent.Index{index.Fields("uses"), index.Fields("title").Edges("owner").Unique().Annotations(entsql.IndexWhere("uses > 0"))}
}
func (Badge) Annotations() []schema.Annotation { return []schema.Annotation{entsql.Annotation{Table: "pins"}, entsql.Check("uses >= 0")} }`)
	assert.Equal(t, "pk[id] [slug] [member_badge] [label member_badge]if(uses > 0) check[uses]", show(set.Table("pins", ".")))
	assert.Equal(t, "unknown", show(set.Table("slugged", ".")))
}

func TestEntGeneratedTables(t *testing.T) {
	set := fromEnt(t, `
package migrate
import "entgo.io/ent/dialect/sql/schema"
var (
	PinsColumns = []*schema.Column{{Name: "id"}, {Name: "slug", Unique: true}, {Name: "uses"}}
	PinsTable = &schema.Table{Name: "pins", Columns: PinsColumns, PrimaryKey: []*schema.Column{PinsColumns[0]},
		Indexes: []*schema.Index{
			{Unique: false, Columns: []*schema.Column{PinsColumns[2]}},
			{Unique: true, Columns: []*schema.Column{PinsColumns[2], PinsColumns[0]}, Annotation: &entsql.IndexAnnotation{Where: "uses > 0"}},
		}}
)
func init() { PinsTable.Annotation.Checks = map[string]string{"sane": "uses >= 0"} }`)
	assert.Equal(t, "pk[id] [slug] [uses id]if(uses > 0) check[uses]", show(set.Table("pins", ".")))
}
