package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// show prints a table's constraints.
func show(t *schema.Table) string {
	if t == nil {
		return "unknown"
	}
	var parts []string
	for _, key := range t.Keys {
		text := fmt.Sprint(key.Columns)
		if key.Primary {
			text = "pk" + text
		}
		for _, p := range key.Where {
			text += "if(" + strings.TrimSpace(p.Column+" "+p.Op+" "+p.Value.Literal) + ")"
		}
		parts = append(parts, text)
	}
	for _, check := range t.Checks {
		parts = append(parts, fmt.Sprint("check", check.Columns))
	}
	if t.Exclusion {
		parts = append(parts, "exclusion")
	}
	return strings.Join(parts, " ")
}

func files(pairs ...string) []schema.File {
	var files []schema.File
	for pair := range slices.Chunk(pairs, 2) {
		files = append(files, schema.File{Path: pair[0], Text: pair[1]})
	}
	return files
}

func readFile(t require.TestingT, path, content string) schema.File {
	file, err := schema.ReadFile(path, strings.NewReader(content))
	require.NoError(t, err)
	return file
}

// seed is data that makes a file large, with all that could be taken for the end of a statement.
var seed = strings.Repeat(`-- Name: users; Type: TABLE DATA
INSERT INTO users VALUES (1, 'it''s; DROP TABLE users;', 'C:\', $x$;'$x$), /* ;' */ (2, E'it\'s;', -1, "a;");
COPY users (id, a) FROM stdin;
1	it's; DROP TABLE users;
\.
`, 400)

const base = "CREATE TABLE users (id int PRIMARY KEY, a text UNIQUE, b text, n int CHECK (n >= 0));\n"

var scripts = [][2]string{
	{base, "pk[id] [a] check[n]"},
	{base + `CREATE UNIQUE INDEX CONCURRENTLY IF NOT EXISTS k ON "public"."Users" USING btree (n DESC, lower((b)::text)) WHERE (a IS NULL)`, "pk[id] [a] [n b]if(a null) check[n]"},
	{base + "ALTER TABLE users DROP CONSTRAINT IF EXISTS users_a_key, DROP CONSTRAINT users_n_check, DROP CONSTRAINT users_pkey", ""},
	{base + "ALTER TABLE users DROP INDEX a, DROP PRIMARY KEY, DROP CHECK users_chk_1, MODIFY b text UNIQUE", "[b]"},
	{base + "ALTER TABLE users RENAME a TO c; ALTER TABLE users CHANGE n m int; ALTER TABLE users DROP COLUMN id", "[c] check[m]"},
	{base + "CREATE UNIQUE INDEX k ON users (b); ALTER INDEX k RENAME TO j; DROP INDEX public.j, users_a_key", "pk[id] check[n]"},
	{base + "CREATE TABLE next (key varchar(9) UNIQUE); DROP TABLE users; ALTER TABLE next RENAME TO users", "[key]"},
	{base + "DROP TABLE IF EXISTS users CASCADE", "unknown"},
	{base + "DO $$ BEGIN IF NOT EXISTS (SELECT 1) THEN ALTER TABLE users ADD CONSTRAINT k UNIQUE (b); END IF;\nEXECUTE 'DROP INDEX users_a_key'; END $$;", "pk[id] [b] check[n]"},
	{base + "CREATE FUNCTION f() RETURNS void AS $$ BEGIN DROP TABLE users; END $$; -- DROP TABLE users;", "pk[id] [a] check[n]"},
	{"\\restrict x\nCREATE TABLE public.users (id int, r tsrange, EXCLUDE USING gist (r WITH &&));\nCOPY public.users (id) FROM stdin;\n1\tit's\n\\.\nALTER TABLE ONLY public.users ADD CONSTRAINT p PRIMARY KEY (id);", "pk[id] exclusion"},
	{"/*!40101 SET x=1 */;\nDROP TABLE IF EXISTS `users`;\nCREATE TABLE `users` (`a` text COMMENT 'a\\'; b', `b` int, KEY `i` (`b`), UNIQUE KEY `k` (`a`(10),`b`)) ENGINE=InnoDB;\nALTER TABLE users DROP b;", "[a]"},
	{"CREATE TABLE users (ev int, active int, live INT AS (IF(active=1, ev, NULL)) STORED, UNIQUE KEY(live))", "[ev]if(active = 1) [live]"},
	{"-- +goose Up\n" + base + "-- +goose Down\nDROP TABLE users;", "pk[id] [a] check[n]"},
	{"-- +migrate Down\nCREATE UNIQUE INDEX k ON users (b);\n-- +migrate Up\n" + base, "pk[id] [a] check[n]"},
	{"-- migrate:up\n" + base + "-- migrate:down\nDROP TABLE users;", "pk[id] [a] check[n]"},
	{base + "---- create above / drop below ----\nDROP TABLE users;", "pk[id] [a] check[n]"},
}

func TestScripts(t *testing.T) {
	for _, script := range scripts {
		text := script[0]
		utf16 := "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
		for _, saved := range []string{
			text, strings.ToLower(text), utf16, "/* it's */\n" + text,
			"\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
			strings.ReplaceAll(text, "TABLE ", "TABLE\u00a0"), seed + text + ";\n" + seed,
		} {
			set := schema.New([]schema.File{readFile(t, "db/1_init.sql", saved)})
			assert.Equal(t, script[1], show(set.Table("User", "app")), strings.ReplaceAll(saved, seed, "…"))
		}
	}
}

func TestDataIsLeftOut(t *testing.T) {
	const query = "-- name: add\nINSERT INTO users (a) VALUES ($1);"
	assert.Less(t, len(readFile(t, "dump.sql", seed+base+seed).Text), 2*len(base))
	assert.Equal(t, "INSERT INTO users (a) VALUES ($1);", sqltext.NamedQueries(readFile(t, "q.sql", seed+query+"\n-- name: x\n").Text)["add"])
}

func BenchmarkReadSeed(b *testing.B) {
	text := strings.Repeat("INSERT INTO users (id, a, b) VALUES (12345, 'someone@example.com', 'Some One');\n", 100_000)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		readFile(b, "seed.sql", text)
	}
}

func TestColumns(t *testing.T) {
	table := schema.New(files("1.sql", `
		CREATE TABLE t (id int, a citext UNIQUE, b text DEFAULT 'new'::text NOT NULL, c int DEFAULT -1 CHECK (c >= -1 AND c < 9),
			d text COLLATE NOCASE DEFAULT now(), e int NOT NULL DEFAULT 1, PRIMARY KEY (id), UNIQUE (d, e));
		CREATE UNIQUE INDEX k ON t (c, lower(b));
		ALTER TABLE t ALTER a SET NOT NULL, ALTER COLUMN e DROP NOT NULL, ALTER e DROP DEFAULT, RENAME c TO n`)).Table("t", ".")
	assert.Equal(t, []string{"n", "d", "e"}, table.Nullable)
	assert.Equal(t, map[string]string{"b": "new", "n": "-1"}, table.Defaults)
	var folded []string
	for _, key := range table.Keys {
		folded = append(folded, fmt.Sprint(key.Columns, key.Folded))
	}
	assert.Equal(t, []string{"[a] [a]", "[id] []", "[d e] [d]", "[n b] [b]"}, folded)
	assert.Equal(t, sqltext.ParseWhere("n >= -1 AND n < 9"), table.Checks[0].Where)
}

func TestKnowledge(t *testing.T) {
	for text, want := range map[string]schema.Knowledge{
		"SELECT 1":               schema.NoSchema,
		"CREATE TABLE u (a int)": schema.Unlisted,
		"CREATE TABLE t (a int)": schema.Known,
		"CREATE TABLE t (a int); CREATE UNIQUE INDEX k ON t (" + sqltext.Hole + ")": schema.Unread,
		"CREATE TABLE " + sqltext.Hole + " (a int UNIQUE)":                          schema.Unread,
	} {
		assert.Equal(t, want, schema.New(files("1.sql", text)).Knowledge("t", ".", nil), text)
	}
}

func TestKeysOnUnnamedTables(t *testing.T) {
	shape := &schema.Table{Columns: []string{"id", "a"}}
	for text, want := range map[string]schema.Knowledge{
		"CREATE UNIQUE INDEX k ON # (a)":    schema.Unread,
		"CREATE UNIQUE INDEX k ON # (#)":    schema.Unread,
		"ALTER TABLE # ADD # UNIQUE":        schema.Unread,
		"ALTER TABLE t ADD CONSTRAINT k #":  schema.Unread,
		"CREATE UNIQUE INDEX k ON # (a, b)": schema.Unlisted,
		"ALTER TABLE # ADD CONSTRAINT # #":  schema.Unlisted,
		"ALTER TABLE # ADD CHECK (a > 0)":   schema.Unlisted,
	} {
		set := schema.New(files("1.sql", "CREATE TABLE u (a int);"+strings.ReplaceAll(text, "#", sqltext.Hole)))
		assert.Equal(t, want, set.Knowledge("t", ".", shape), text)
	}
}

func TestLayouts(t *testing.T) {
	const create, add, drop = "CREATE TABLE t (a int)", "CREATE UNIQUE INDEX k ON t (a)", "DROP INDEX k"
	for want, layouts := range map[string][][]schema.File{
		"[a]": {
			files("m/1_a.up.sql", create, "m/2_b.up.sql", add, "m/3_c.down.sql", drop),
			files("m/V1__a.sql", create, "m/V1_1__b.sql", add, "m/U2__b.sql", drop),
			files("m/01_a/up.sql", create, "m/02_b/up.sql", add, "m/03_b/down.sql", drop),
			files("m/indexes.sql", add, "m/schema.sql", create, "m/wipe.sql", "DROP TABLE t"),
			files("m/1.sql", create, "app/keys.go", add),
		},
		"": {
			files("m/1.sql", create, "m/9.sql", add, "m/10.sql", drop),
			files("m/schema.sql", create+";"+add, "m/0.10/01_x.sql", drop),
			{{Path: "m.go", Text: create + ";" + add, Order: 2}, {Path: "m.go", Text: drop, Order: 10}},
		},
	} {
		for _, layout := range layouts {
			assert.Equal(t, want, show(schema.New(layout).Table("t", "app")), layout)
			slices.Reverse(layout)
			assert.Equal(t, want, show(schema.New(layout).Table("t", "app")), layout)
		}
	}
}

func TestOnlyProductionsKeysCount(t *testing.T) {
	const plain, keyed = "CREATE TABLE t (a int, b int)", "CREATE TABLE t (a int, b int); CREATE UNIQUE INDEX k ON t (a)"
	const add, drop = "CREATE UNIQUE INDEX k ON t (a)", "DROP INDEX k"
	for _, c := range []struct {
		want, why string
		engines   schema.Engine
		files     []schema.File
	}{
		{"", "backup", 0, files("migrations/1.sql", plain, "backup/2024.sql", keyed)},
		{"", "backup in the same folder", 0, files("db/schema.sql", plain, "db/schema_old.sql", keyed)},
		{"unknown", "only a fixture", 0, files("test/fixtures/schema.sql", keyed)},
		{"[a]", "a fixture takes no key away", 0, files("schema.sql", keyed, "app/store/e2e/schema.sql", plain)},
		{"[a]", "only documentation", 0, files("docs/sql/schema.sql", keyed)},
		{"", "documentation", 0, files("schema.sql", plain, "docs/schema.sql", keyed)},
		{"", "stale dump", 0, files("db/migrations/1.sql", keyed, "db/migrations/2.sql", drop, "db/schema.sql", keyed)},
		{"", "stale dump among the migrations", 0, files("migrations/1.sql", plain, "migrations/schema.sql", keyed)},
		{"", "stale dump beside the code", 0, files("db/migrations/1.sql", plain, "app/store/schema.sql", keyed)},
		{"[a]", "another service's migrations", 0, files("billing/migrations/1.sql", plain, "app/schema.sql", keyed)},
		{"[a]", "a dump that lags", 0, files("migrations/1.sql", keyed, "schema.sql", plain)},
		{"", "a drop in another folder", 0, files("schema.sql", keyed, "migrations/7.sql", drop)},
		{"", "a script that nothing runs", 0, files("migrations/1.sql", plain, "scripts/todo.sql", add)},
		{"", "equals that disagree", 0, files("db/a.sql", keyed, "db/b.sql", plain)},
		{"[a]", "equals that share an amendment", 0, files("db/a.sql", plain, "db/b.sql", plain, "db/keys.sql", add)},
		{"[a b]", "the weaker of two", 0, files("x/s.sql", keyed, "y/s.sql", "CREATE TABLE t (a int, b int, UNIQUE (a, b))")},
		{"", "another engine", schema.Postgres, files("m/postgres/1.sql", plain, "m/sqlite/1.sql", keyed)},
		{"[a]", "this engine", schema.SQLite, files("m/postgres/1.sql", plain, "m/sqlite/1.sql", keyed)},
		{"", "one of two engines", schema.Postgres | schema.SQLite, files("m/postgres/1.sql", plain, "m/sqlite/1.sql", keyed)},
		{"unknown", "only another engine", schema.Postgres, files("m/sqlite/1.sql", keyed)},
		{"", "another engine's step", schema.MySQL, files("m/1_a.up.sql", plain, "m/2_b.postgres.up.sql", add)},
		{"[a]", "an engine in a title", schema.MySQL, files("m/1_a.sql", plain, "m/2_like_pg_does.sql", add)},
		{"[a]", "markers before names", 0, files("m/1.sql", plain, "m/2_lock_down.sql", "-- +goose Up\n"+add+"\n-- +goose Down\n"+drop)},
		{"[a]", "a prefix that is filled in", 0, files("m/1.sql", "CREATE TABLE ${prefix}t (a int); CREATE UNIQUE INDEX k ON {{t}} (a)")},
		{"[a]", "listed", 0, []schema.File{{Path: "m/1.sql", Text: plain}, {Path: "../backup/s.sql", Text: keyed, Listed: true}}},
	} {
		assert.Equal(t, c.want, show(schema.New(c.files).On(c.engines).Table("t", "app/store")), c.why)
	}
	assert.Equal(t, "[a]", show(schema.New(files("examples/shop/db/1.sql", keyed)).Table("t", "examples/shop/store")))
	assert.Equal(t, "[a]", show(schema.New(files("db/samples.sql", "CREATE TABLE samples (a int UNIQUE)")).Table("samples", ".")))
}

func TestPartialKeys(t *testing.T) {
	for _, c := range []struct {
		key, row string
		covered  bool
	}{
		{"id < 0", "email = ?", false},
		{"gone IS NULL", "gone IS NULL", true},
		{"gone IS NULL", "gone = ?", false},
		{"email IS NOT NULL AND email <> ''", "email = ?", true},
		{"state = 'open'", "state = ?", false},
		{"state <> 'refused'", "state = 'new'", true},
		{"state <> 'refused'", "state <> 'refused'", true},
		{"state <> 'refused'", "state <> 'gone'", false},
		{"state IN ('a', 'b')", "state IN ('b')", true},
		{"state IN ('a', 'b')", "state IN ('b', 'c')", false},
		{"state NOT IN ('a')", "state NOT IN ('a', 'b')", true},
		{"live OR n >= 10", "n = 9", false},
		{"live OR n >= 10", "live = 1", true},
	} {
		key := schema.Key{Where: sqltext.ParseWhere(c.key)}
		assert.Equal(t, c.covered, key.Covers(schema.Row{Passes: sqltext.ParseWhere(c.row)}), c)
	}
}

func TestScope(t *testing.T) {
	set := schema.New(files(
		"a/db/mysql/1.sql", "CREATE TABLE t (m int UNIQUE)", "a/db/postgres/1.sql", "CREATE TABLE t (p int UNIQUE)",
		"b/schema.sql", "CREATE TABLE t (b INTEGER PRIMARY KEY AUTOINCREMENT)", "c/schema.sql", "CREATE TABLE u (c int UNIQUE)",
		"d/schema.mysql.sql", "CREATE TABLE t (m int UNIQUE)", "d/schema.sqlite.sql", "CREATE TABLE t (s int UNIQUE)",
	))
	for dir, want := range map[string]string{"a/store": "", "a/store/mysql": "[m]", "b/x": "pk[b]", "d/sqlite3": "[s]"} {
		assert.Equal(t, want, show(set.Table("t", dir)), dir)
	}
	assert.Equal(t, "[c]", show(set.Table("u", "b")))
	for dir, want := range map[string]schema.Engine{"a": schema.MySQL | schema.Postgres, "a/pg": schema.Postgres, "b": schema.SQLite, "c": 0} {
		assert.Equal(t, want, set.Engines(dir), dir)
	}
}

func TestTheMigrationsOfAnotherDatabaseTakeNoKeyAway(t *testing.T) {
	set := schema.New(files(
		"data/postgresdb/migrations/1.sql", "CREATE TABLE t (a int UNIQUE)", "data/mssqldb/migrations/1.sql", "CREATE TABLE t (a int)",
	))
	assert.Equal(t, "[a]", show(set.Table("t", "data/common")))
	assert.Equal(t, schema.Postgres, set.Engines("data/common"))
}

func TestNames(t *testing.T) {
	for _, pair := range [][2]string{{"OrderLine", "order_lines"}, {"Status", "statuses"}, {"Person", "public.people"}, {"Category", "categories"}, {"Address", "addresses"}} {
		assert.Equal(t, schema.CanonTable(pair[0]), schema.CanonTable(pair[1]))
	}
	assert.Equal(t, "userid", schema.Canon("User_ID"))
	assert.True(t, schema.IsDDL("\n\tcreate  unique\nindex k on t (a)"))
	assert.False(t, schema.IsDDL("SELECT created FROM tables"))
}

func FuzzSet(f *testing.F) {
	for _, script := range scripts {
		f.Add(script[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		set := schema.New(files("a/1.sql", text, "b/1.sql", base))
		require.Equal(t, "pk[id] [a] check[n]", show(set.Table("users", "b")))
		set.Table("users", "a")
	})
}
