package sqltext_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/internal/sqltext"
)

func TestOptionalValues(t *testing.T) {
	for text, want := range map[string]bool{
		"COALESCE($2::bigint, n)":                     true,
		"ifnull(NULLIF(?, ''), n)":                    true,
		"CASE WHEN $3::boolean THEN $2 ELSE n END":    true,
		"COALESCE(n, ?)":                              false,
		"COALESCE(n + ?, n)":                          false,
		"COALESCE(?, m)":                              false,
		"CASE WHEN n < ? THEN ? ELSE n END":           false,
		"CASE WHEN ? THEN 1 WHEN ? THEN 2 ELSE n END": false,
	} {
		assert.Equal(t, want, sqltext.ParseValue("n", text).Optional, text)
	}
}

func TestSuffixLocks(t *testing.T) {
	for text, want := range map[string]sqltext.RowLock{
		"FOR UPDATE SKIP LOCKED": sqltext.ForUpdate, "NO KEY UPDATE": sqltext.ForUpdate, "lock in share mode": sqltext.ForShare,
		"FOR KEY SHARE": sqltext.ForKeyShare, "RETURNING updated_at": sqltext.NoLock, "ON CONFLICT (id) DO UPDATE SET n = 1": sqltext.NoLock,
	} {
		assert.Equal(t, want, sqltext.ParseSuffix(text).RowLock, text)
	}
}

func TestSuffixConflicts(t *testing.T) {
	for text, want := range map[string]sqltext.Conflict{
		"ON CONFLICT DO NOTHING": sqltext.Ignore, "IGNORE": sqltext.Ignore, "RETURNING id": sqltext.Fail,
		"CONFLICT (id) DO UPDATE": sqltext.Overwrite, "ON DUPLICATE KEY UPDATE n = VALUES(n)": sqltext.Overwrite,
		"DUPLICATE KEY UPDATE": sqltext.Overwrite, "ON DUPLICATE KEY UPDATE id = id": sqltext.Ignore,
	} {
		assert.Equal(t, want, sqltext.ParseSuffix(text).Conflict, text)
	}
	s := sqltext.ParseSuffix("ON CONFLICT (sku) DO UPDATE SET n = EXCLUDED.n RETURNING id")
	assert.Equal(t, []string{"sku"}, s.ConflictColumns)
	assert.Equal(t, []sqltext.Param{{Index: -1, Name: "n"}}, s.ConflictSets[0].Value.Params)
}
