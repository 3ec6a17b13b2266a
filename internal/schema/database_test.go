package schema_test

import (
	"maps"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/schema/gocode"
)

// user is a model with a key in the tags of each ORM.
var user = []schema.Field{
	{Name: "Id", Type: "int64"},
	{Name: "Email", Type: "string", Tag: `gorm:"uniqueIndex;unique_index" xorm:"unique" bun:",unique"`},
	{Name: "Org", Type: "int64"},
}

// database reads the .go files as one package in the folder m, in which app.User is the model above.
func database(linked schema.Engine, pairs ...string) *schema.Database {
	var all, sources []schema.File
	for _, f := range files(pairs...) {
		if path.Ext(f.Path) == ".go" {
			sources = append(sources, f)
		} else {
			all = append(all, f)
		}
	}
	for _, f := range gocode.ReadUnlinked("app/m", sources) {
		f.Path = "m/" + f.Path
		all = append(all, f)
	}
	return schema.NewDatabase(schema.Program{
		Files: all, Linked: linked, Tags: maps.All(map[string]string{}),
		Fields: func(symbol string) []schema.Field { return map[string][]schema.Field{"app.User": user}[symbol] },
	})
}

const (
	withGorm  = `package m; import ("app"; "fmt"; "gorm.io/gorm"; "gorm.io/gorm/schema"; "github.com/go-gormigrate/gormigrate");`
	withV1    = `package m; import ("app"; "github.com/jinzhu/gorm"); func _() { db.AutoMigrate() };`
	withXorm  = `package m; import ("app"; "xorm.io/xorm"; "src.techknowlogick.com/xormigrate");`
	withBun   = `package m; import ("app"; "github.com/uptrace/bun");`
	withGoose = `package m; import "github.com/pressly/goose/v3";`
	keyless   = "CREATE TABLE users (id int PRIMARY KEY, email text, org int)"
)

func TestGoMigrations(t *testing.T) {
	for _, c := range []struct {
		why, want string
		orm       schema.ORM
		files     []string
	}{
		{"a tag alone", "pk[id] [email]", schema.Gorm, nil},
		{"a tag that nothing migrates", "pk[id]", schema.Gorm, []string{"migrations/1.sql", keyless}},
		{"a tag that is migrated", "pk[id] [email]", schema.Gorm, []string{
			"migrations/1.sql", keyless, "a.go", withGorm + `func f() { db.AutoMigrate(&app.User{}) }`,
		}},
		{"models that are out of sight", "pk[id] [email]", schema.Gorm, []string{
			"migrations/1.sql", keyless, "a.go", withGorm + `func f(models []any) { db.AutoMigrate(models...) }`,
		}},
		{"gormigrate, in the order of its list", "pk[id] [org email]", schema.Gorm, []string{"a.go", withGorm + `
			func relax(tx *gorm.DB) error { return tx.Migrator().DropIndex("users", "idx_users_email") }
			func widen(tx *gorm.DB) error {
				type User struct { Org int ` + "`gorm:\"uniqueIndex:k\"`; Email string `gorm:\"uniqueIndex:k\"`" + ` }
				return tx.AutoMigrate(&User{})
			}
			var all = []*gormigrate.Migration{
				{ID: "3", Migrate: func(tx *gorm.DB) error { return tx.AutoMigrate(&app.User{}) }, Rollback: remove},
				{ID: "2", Migrate: widen},
				{ID: "1", Migrate: relax},
			}
			func remove(tx *gorm.DB) error { return tx.Migrator().DropTable(&app.User{}) }`,
		}},
		{"a drop by field", "pk[id]", schema.Gorm, []string{"1_a.go", withGorm + `
			func f() { db.AutoMigrate(new(app.User)); db.Migrator().DropIndex(&app.User{}, "Email") }`,
		}},
		{"version 1", "pk[id] [org]", schema.GormV1, []string{"1_a.go", withV1 + `
			func f() {
				db.AutoMigrate(&app.User{})
				db.Model(&app.User{}).RemoveIndex("uix_users_email").AddUniqueIndex("k", "org")
			}`,
		}},
		{"xormigrate, in the order of its IDs", "pk[id] [org]", schema.Xorm, []string{
			"b.go", withXorm + `func init() {
				add(&xormigrate.Migration{ID: "9", Migrate: func(x *xorm.Engine) error { return x.Sync2(app.User{}) }})
			}`,
			"a.go", withXorm + "type user10 struct { Email string; Org int `xorm:\"unique\"` }" + `
			func (user10) TableName() string { return "user" }
			func init() { add(&xormigrate.Migration{ID: "10", Migrate: func(x *xorm.Engine) error { return x.Sync(user10{}) }}) }`,
		}},
		{"bun", "pk[id] [org email]if(gone null)", schema.Bun, []string{"20240101_a.go", withBun + `func init() {
			Migrations.MustRegister(func() {
				for _, model := range []any{(*app.Team)(nil), (*app.User)(nil)} { db.NewCreateTable().Model(model).Exec(ctx) }
				db.Exec("ALTER TABLE users DROP CONSTRAINT users_email_key")
				db.NewCreateIndex().Model((*app.User)(nil)).Index("plain").Column("org").Exec(ctx)
				db.NewCreateIndex().Table("users").Index("k").Unique().Column("org").ColumnExpr("lower(email)").Where("gone IS NULL").Exec(ctx)
			}, func() { db.NewDropIndex().Index("k").Exec(ctx) })
			}`,
		}},
		{"goose, among SQL files", "pk[id] [org]", schema.Sqlx, []string{
			"m/1_a.sql", keyless + "; CREATE UNIQUE INDEX users_email ON users (email)",
			"2_lock_down.go", withGoose + `
				func init() { goose.AddMigrationContext(upLockDown, back) }
				func back() { tx.Exec(dropOrg) }
				func upLockDown() { key("CREATE UNIQUE", "org"); unkey("id"); unkey("email") }
				const dropOrg = "DROP INDEX users_org"`,
			"helpers.go", withGoose + `import "fmt"
				func key(_, column string) { tx.Exec(fmt.Sprintf("CREATE UNIQUE INDEX users_%[1]s ON users (%[1]s)", column)) }
				func unkey(column string) { tx.Exec("DROP INDEX users_" + column) }`,
		}},
		{"a branch for another engine", "pk[id] [org]", schema.Sqlx, []string{"m/1_a.sql", keyless, "2_b.go", withGoose + `
			func f(dialect string) {
				if dialect == "sqlite3" { tx.Exec("CREATE UNIQUE INDEX a ON users (email)") }
				switch dialect {
				case "mysql": tx.Exec("CREATE UNIQUE INDEX b ON users (id, org)")
				default: tx.Exec("CREATE UNIQUE INDEX c ON users (org)")
				}
			}`,
		}},
	} {
		d := database(schema.Postgres, c.files...)
		own := d.Model(schema.Struct{ORM: c.orm, Symbol: "app.User"})
		assert.Equal(t, c.want, show(d.Describe(own.Name, "app", own).Table), c.why)
	}
}

func TestTableNames(t *testing.T) {
	const prefixed = "CREATE TABLE p_line (a int); CREATE TABLE p_order_line (a int); CREATE TABLE p_order (a int)"
	for _, c := range []struct {
		orm        schema.ORM
		code, want string
	}{
		{schema.Gorm, withGorm + `var _ = schema.NamingStrategy{TablePrefix: "x_", SingularTable: true}`, "x_line"},
		{schema.Gorm, withGorm + `var _ = schema.NamingStrategy{TablePrefix: app.Prefix}`, "p_line"},
		{schema.Gorm, withGorm + `var _ = schema.NamingStrategy{NoLowerCase: true, NameReplacer: strings.NewReplacer("L", "V")}`, "Vines"},
		{schema.Gorm, withGorm + `var prefix = "x_"; func (Line) TableName() string { return prefix + "rows" }`, "x_rows"},
		{schema.Gorm, withGorm + `var p = "x_"; func set() { p = "" }; func (*Line) TableName() string { return p + "order" }`, "p_order"},
		{schema.Gorm, withGorm + `func in(s string) string { return fmt.Sprintf("x_%s", s) }; func (Line) TableName() string { return in("a") }`, "x_a"},
		{schema.Gorm, withGorm + `func (Line) TableName(n schema.Namer) string { return n.TableName("BigRow") }`, "big_rows"},
		{schema.Gorm, withGorm + `func (Line) TableName() string { return app.Name }`, "p_line"},
		{schema.GormV1, withV1 + `func init() { gorm.DefaultTableNameHandler = func(_ *gorm.DB, s string) string { return "x_" + s } }`, "x_lines"},
		{schema.Xorm, withXorm + `func f() { m := names.NewPrefixMapper(names.SameMapper{}, "x_"); x.SetTableMapper(m); x.Sync() }`, "x_Line"},
	} {
		d := database(0, "db/1.sql", prefixed, "a.go", c.code+"; type Line struct{}")
		assert.Equal(t, c.want, d.Model(schema.Struct{ORM: c.orm, Symbol: "app/m.Line"}).Name, c.code)
	}
}

func TestOneEnginesBranchSpeaksForItAlone(t *testing.T) {
	d := database(schema.AllEngines, "1_a.go", withGoose+`func f(dialect string) {
		if dialect == "sqlite" { tx.Exec("CREATE TABLE users (id INTEGER PRIMARY KEY AUTOINCREMENT, org int UNIQUE)") }
	}`)
	described := d.Describe("users", "app", d.Model(schema.Struct{Symbol: "app.User"}))
	assert.Equal(t, "pk[id] [email]", show(described.Table))
	assert.Equal(t, schema.AllEngines, described.Engines)
}

func TestKeysInMethods(t *testing.T) {
	d := database(0, "a.go", withXorm+`type T struct{}
		func f() { x.Sync() }
		func (T) TableUnique() [][]string { return [][]string{{"Org", "Email"}} }
		func (T) TableIndices() []*schemas.Index {
			plain, key := schemas.NewIndex("a", schemas.IndexType), schemas.NewIndex("b", schemas.UniqueType)
			plain.AddColumn("id"); key.AddColumn("org"); key.AddColumn("id")
			return []*schemas.Index{plain, key}
		}`)
	assert.Equal(t, "pk[id] [org email] [org id]", show(&d.Model(schema.Struct{ORM: schema.Beego, Symbol: "app/m.T", Fields: user}).Table))
}

func TestSoftDeletion(t *testing.T) {
	for kind, want := range map[string]string{
		"gorm.io/plugin/soft_delete.DeletedAt": "[email gone] [email]if(gone = 0)",
		"gorm.io/gorm.DeletedAt":               "[email gone]", // NULLs are distinct, so it holds for no live row.
	} {
		d := database(0)
		own := d.Model(schema.Struct{Symbol: "T", Fields: []schema.Field{
			{Name: "Email", Tag: `gorm:"uniqueIndex:k"`}, {Name: "Gone", Type: kind, Tag: `gorm:"uniqueIndex:k"`},
		}})
		assert.Equal(t, want, show(d.Describe(own.Name, ".", own).Table), kind)
	}
}

func TestLinkedSQLiteIsNotTheOnlyEngine(t *testing.T) {
	opens := func(driver string) schema.File {
		return schema.File{Path: "a.go", Call: &schema.Call{Action: schema.OpenDriver, Names: []string{driver}}}
	}
	for want, found := range map[schema.Engine][]schema.File{
		schema.SQLite:                   {opens("sqlite3")},
		schema.SQLite | schema.Postgres: {opens("sqlite"), opens("pg")},
		schema.MySQL:                    files("db/1.sql", "CREATE TABLE t (a int) ENGINE=InnoDB"),
	} {
		d := schema.NewDatabase(schema.Program{Files: found, Linked: schema.SQLite, Tags: maps.All(map[string]string{})})
		assert.Equal(t, want, d.Describe("t", ".", nil).Engines)
	}
}
