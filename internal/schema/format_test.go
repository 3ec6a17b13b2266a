package schema_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/internal/schema"
)

// readAll reads files as a project does, each saved by the given function.
func readAll(t *testing.T, save func(string) string, pairs ...string) *schema.Set {
	var read []schema.File
	for _, f := range files(pairs...) {
		if file := readFile(t, f.Path, save(f.Text)); schema.MayDefine(f.Path) && file.Text != "" {
			read = append(read, file)
		}
	}
	return schema.New(read)
}

var savers = []func(string) string{
	strings.Clone,
	func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
}

func TestFizz(t *testing.T) {
	for _, save := range savers {
		set := readAll(t, save,
			"m/1_a.up.fizz", `create_table("people") { # not "users" yet
				t.Column("id", "uuid", {primary: true})
				t.Column("mail", "string", {"null": true})
				t.Column("org", "int", {"default": 1})
				t.Index("mail", {"unique": true})
				t.Index("org", {})
			}`,
			"m/1_a.down.fizz", `drop_table("people")`,
			"m/2_b.up.fizz", `add_index("people", ["org", "mail"], {unique: true, name: "k"})
				drop_index("people", "people_mail_idx")
				rename_table("people", "users"); rename_column("users", "mail", "email")
				{{ if eq .Dialect "postgres" }}sql("ALTER TABLE \"users\"
					ADD UNIQUE (org)"){{ end }}`,
			"m/3_c.up.fizz", `let name = "badges"`)
		assert.Equal(t, "pk[id] [org email] [org]", show(set.On(schema.Postgres).Table("users", ".")))
		table := set.On(schema.MySQL).Table("users", ".")
		assert.Equal(t, "pk[id] [org email]", show(table))
		assert.Equal(t, []string{"email"}, table.Nullable)
		assert.Equal(t, map[string]string{"org": "1"}, table.Defaults)
		assert.Equal(t, schema.Unread, set.Knowledge("badges", ".", nil))
	}
}

func TestLiquibase(t *testing.T) {
	for _, save := range savers {
		set := readAll(t, save,
			"db/changelog/master.xml", `<?xml version="1.0" encoding="ISO-8859-1"?>
				<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog">
					<include file="z/create.yaml" relativeToChangelogFile="true"/>
					<changeSet id="2" author="a">
						<dropUniqueConstraint tableName="users" constraintName="one_name"/>
						<addUniqueConstraint tableName="users" columnNames="org, name"/>
						<rollback><dropTable tableName="users"/></rollback>
					</changeSet>
					<changeSet id="3" author="a" dbms="postgresql"><sql><![CDATA[ALTER TABLE users ADD UNIQUE (org)]]></sql></changeSet>
					<changeSet id="4" author="a" context="test"><addUniqueConstraint tableName="users" columnNames="nick"/></changeSet>
					<includeAll path="db/changelog/later/"/>
				</databaseChangeLog>`,
			"db/changelog/z/create.yaml", `databaseChangeLog:
  - changeSet:
      id: 1
      changes:
        - createTable:
            tableName: users
            columns:
              - column: {name: id, type: int, constraints: {primaryKey: true}}
              - column: {name: name, type: text, constraints: {unique: true, uniqueConstraintName: one_name}}
              - column: {name: mail, type: text, constraints: {unique: true}}
      rollback:
        - dropTable: {tableName: users}
`,
			"db/changelog/later/a.json", `{"databaseChangeLog": [{"changeSet": {"changes": [
				{"createIndex": {"tableName": "users", "indexName": "k", "unique": true, "columns": [{"column": {"name": "code"}}]}}]}}]}`,
			"db/changelog/later/b.sql", "--liquibase formatted sql\n--changeset a:5\nALTER TABLE users RENAME code TO pin\n--rollback DROP TABLE users;",
			"db/changelog/broken.xml", `<databaseChangeLog><createTable tableName="badges">`,
			"db/settings.yaml", "users: 3")
		assert.Equal(t, "[mail] pk[id] [org name] [org] [pin]", show(set.On(schema.Postgres).Table("users", ".")))
		assert.Equal(t, "[mail] pk[id] [org name] [pin]", show(set.On(schema.MySQL).Table("users", ".")))
		assert.Equal(t, schema.Known, set.Knowledge("users", ".", nil))
		assert.Equal(t, schema.Unread, set.Knowledge("badges", ".", nil))
	}
}

func TestForeignSchemas(t *testing.T) {
	set := readAll(t, strings.Clone, "schema.hcl", "table \"users\" {}", "db/connect.py", "orders = 1")
	assert.Equal(t, schema.Unread, set.Knowledge("users", ".", nil))
	assert.Equal(t, schema.Unlisted, set.Knowledge("orders", ".", nil))
}

func FuzzFormats(f *testing.F) {
	f.Add(`create_table("t") { t.Index(["a"], {unique: true}) }`)
	f.Add(`<databaseChangeLog><include file="b.xml"/><changeSet><dropColumn tableName="t"/></changeSet></databaseChangeLog>`)
	f.Add(`databaseChangeLog: [{changeSet: {changes: [{addColumn: {tableName: t}}]}}]`)
	f.Add(withGorm + `func f(s ...any) { for _, m := range []any{&app.User{}} { db.AutoMigrate(m); f(m, s...) } }`)
	f.Fuzz(func(t *testing.T, text string) {
		d := database(0, "a/1.up.fizz", text, "a/b.xml", text, "a/c.yaml", text, "1_a.go", text, "b/1.sql", "CREATE TABLE ours (a int UNIQUE)")
		d.Describe("t", "a", nil)
		assert.NotNil(t, d.Describe("ours", "b", nil).Table)
	})
}
