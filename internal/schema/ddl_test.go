package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

func TestUniqueDDL(t *testing.T) {
	table := schema.New(files("1.sql", `CREATE TABLE "Order" ("userId" int, key text, State text)`)).Table("order", ".")
	columns := []string{"user_id", "key"}
	for _, c := range []struct {
		engine      schema.Engine
		where, want string
	}{
		{schema.SQLite, "", `CREATE UNIQUE INDEX order_user_id_key_key ON "Order" ("userId", lower("key"))`},
		{schema.MySQL, "", "CREATE UNIQUE INDEX order_user_id_key_key ON `Order` (`userId`, `key`)"},
		{
			schema.Postgres, "state NOT IN ('it''s', '1') AND (gone IS NULL OR gone = 0)",
			`CREATE UNIQUE INDEX order_user_id_key_key ON "Order" ("userId", lower("key")) ` +
				`WHERE state NOT IN ('it''s', '1') AND (gone IS NULL OR gone = 0)`,
		},
		{
			schema.MySQL, "state != 'refused'",
			"ALTER TABLE `Order` ADD in_user_id_key_key TINYINT AS (IF(state <> 'refused', 1, NULL)) VIRTUAL INVISIBLE, " +
				"ADD UNIQUE KEY order_user_id_key_key (`userId`, `key`, in_user_id_key_key)",
		},
		{schema.Postgres, "until > now()", ""},
		{schema.Postgres, "state LIKE 'a%'", ""},
		{schema.Postgres, "state = 'two\nlines'", ""},
		{schema.MySQL, `state = 'a\b'`, ""},
	} {
		key := schema.Key{Columns: columns, Folded: columns[1:], Where: sqltext.ParseWhere(c.where)}
		assert.Equal(t, c.want, table.UniqueDDL(key, c.engine), c.where)
	}
}
