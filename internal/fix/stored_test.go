package fix_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestStoredRows runs a program on the real libraries and SQLite, before and after its fixes.
func TestStoredRows(t *testing.T) {
	dir := filepath.Join(fixtures, "stored")
	overlay := map[string]string{}
	for _, rewrite := range fixMarked(t, dir, "racevet.test/stored") {
		overlay[rewrite.Path] = filepath.Join(t.TempDir(), "fixed.go")
		require.NoError(t, os.WriteFile(overlay[rewrite.Path], rewrite.After, 0o600))
	}
	before, after := run(t, dir, nil), run(t, dir, overlay)

	type change struct{ lost, gained string }
	keepsCredits := change{"accounts.credits=5", "accounts.credits=4"}
	rollsBack := change{lost: "cards.id=1 cards.account_id= cards.name=gold"}
	rollsBackZero := change{lost: "cards.id=1 cards.account_id=0 cards.name=gold"}
	cures := map[string]change{
		"gorm-save rough": keepsCredits, "gorm-updates rough": keepsCredits,
		"gorm-helpers rough": keepsCredits, "gorm-transaction rough": keepsCredits,
		"gorm-names rough": {"accounts.nickName=mine accounts.last_ipv4=mine", "accounts.nickName=theirs accounts.last_ipv4=theirs"},
		"bun-update rough": {
			"accounts.credits=5 accounts.nickName=mine accounts.avatar_url=mine",
			"accounts.credits=4 accounts.nickName=theirs accounts.avatar_url=theirs",
		},
		"xorm-update rough": {
			"accounts.credits=5 accounts.nickName=mine accounts.avatar_u_r_l=mine",
			"accounts.credits=4 accounts.nickName=theirs accounts.avatar_u_r_l=theirs",
		},
		"sql-tx rough": rollsBack, "xorm-tx rough": rollsBack, "gorm-tx rough": rollsBackZero, "bun-tx rough": rollsBackZero,
		"continue rough": {"1", "3"},
		"publish rough":  {"map[1:1] false", "map[] true"},
		"reset rough":    {"to-a", "to-b"},
	}
	require.Equal(t, slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	assert.Subset(t, slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(cures)))
	for name := range before {
		assert.Equal(t, cures[name], change{without(before[name], after[name]), without(after[name], before[name])}, name)
		if strings.HasSuffix(name, "calm") && strings.HasPrefix(before[name][0], "error=") {
			assert.Equal(t, "error=<nil>", before[name][0], name)
		}
	}
	assert.Subset(t, after["gorm-save calm"], strings.Fields(`accounts.state= accounts.active=0 accounts.note=finished
		accounts.prefs={"lang":"fr"} accounts.tags=["vip"] accounts.seen=86400 accounts.edits=1 accounts.updated_at=1700000000 cards.name=gold`))
}

// run returns the words of each result that the program prints, by its name and mode.
func run(t *testing.T, dir string, overlay map[string]string) map[string][]string {
	encoded, err := json.Marshal(map[string]map[string]string{"Replace": overlay})
	require.NoError(t, err)
	scratch := t.TempDir()
	overlayFile := filepath.Join(scratch, "overlay.json")
	require.NoError(t, os.WriteFile(overlayFile, encoded, 0o600))
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", "run", "-overlay", overlayFile, ".", scratch)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	results := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		name, result, _ := strings.Cut(line, ": ")
		results[name] = strings.Fields(result)
	}
	return results
}

func without(words, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) }), " ")
}
