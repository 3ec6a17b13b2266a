package driver_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/racevet/racevet/analyzers"
)

// A toggle is an edit to service.txtar that can be undone. Each alone changes what the real rules find.
type toggle struct{ file, before, after string }

var toggles = map[string]toggle{
	"wiring":         {"main.go", "&seats.Loose{}", "&seats.Locked{}"},
	"route":          {"main.go", `http.HandleFunc("/join", h.Join)`, `h.Join(nil, &http.Request{})`},
	"interface":      {"web/web.go", "Booker interface{ Book(key string) }", "Booker interface{ Book(key string); Close() }"},
	"implementation": {"seats/spare.go", "(s *Spare) Book(", "(s *Spare) book("},
	"schema":         {"db/schema.sql", "email TEXT NOT NULL", "email TEXT NOT NULL UNIQUE"},
	"constant":       {"query/query.go", "balance - 10 WHERE id = $1", "balance - 10 WHERE id = $1 AND balance >= 10"},
	"other command":  {"worker/main.go", "SET name = $1, seen = true", "SET note = $1, seen = true"},
	"position":       {"users/users.go", "package users", "\n\npackage users"},
	"ignore comment": {"users/users.go", "// spend", "//racevet:ignore checkact accepted"},
	"configuration":  {".racevet.yaml", "exclude: none", "exclude: users"},
}

func TestRandomEditsToAServiceGiveTheUncachedFindings(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/fixtures/service.txtar")
	require.NoError(t, err)
	m := &module{t: t, dir: t.TempDir(), cache: t.TempDir(), random: rand.New(rand.NewPCG(1, 0)), analyzers: analyzers.All()}
	texts := map[string]string{}
	for _, file := range archive.Files {
		texts[file.Name] = string(file.Data)
		m.write(file.Name, texts[file.Name])
	}
	findings := func() string {
		result := m.requireUncachedResult()
		require.Empty(t, result.Failures)
		text, err := json.Marshal(result.Findings)
		require.NoError(t, err)
		return string(text)
	}

	done := map[string]bool{}
	flip := func(name string) {
		edit := toggles[name]
		if done[name] {
			edit.before, edit.after = edit.after, edit.before
		}
		require.Contains(t, texts[edit.file], edit.before)
		texts[edit.file], done[name] = strings.Replace(texts[edit.file], edit.before, edit.after, 1), !done[name]
		m.write(edit.file, texts[edit.file])
		t.Log("edited:", name)
	}

	names, original := slices.Sorted(maps.Keys(toggles)), findings()
	for _, name := range names {
		flip(name)
		assert.NotEqual(t, original, findings(), "the edit to the %s changed no finding, and so tested nothing", name)
		flip(name)
	}
	for range 12 {
		flip(names[m.random.IntN(len(names))])
		findings()
	}
}
