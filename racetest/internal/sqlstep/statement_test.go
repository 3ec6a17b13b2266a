package sqlstep

import (
	"database/sql/driver"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClassify(t *testing.T) {
	for sql, want := range map[string]kind{
		"-- name: Get :one\r\nSELECT updated_at FROM t;\r\n": read,
		"/* hint */ (select 1) union (select 2)":             read,
		"SELECT * FROM t FOR NO KEY UPDATE":                  lockingRead,
		"select * from t lock in share mode":                 lockingRead,
		"WITH d AS (DELETE FROM t RETURNING *) SELECT 1":     write,
		"SELECT pg_advisory_xact_lock(1)":                    unknown,
		"SELECT 1; DELETE FROM t":                            unknown,
		"INSERT INTO t VALUES ('a; b')":                      write,
		"start transaction":                                  begin,
		"ROLLBACK TO SAVEPOINT a":                            partialRollback,
		"SET LOCAL lock_timeout = 1":                         setting,
		"CALL sell(1)":                                       unknown,
		"":                                                   unknown,
	} {
		assert.Equal(t, want, classify(sql), sql)
	}
}

func TestInline(t *testing.T) {
	args := []driver.NamedValue{{Value: "a"}, {Value: 2}}
	assert.Equal(t, "SELECT '?', 'a', 2, ?", Inline("-- name: X\nSELECT '?', ?, ?, ?", args).Text)
	assert.Equal(t, "SELECT 2, 'a', $0, $9", Inline("SELECT $2, $1, $0, $9", args).Text)
}
