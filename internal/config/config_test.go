package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
)

// tree writes pairs of path and text into a new folder.
func tree(t *testing.T, pairs ...string) string {
	root := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(root, pairs[i])
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(pairs[i+1]), 0o644))
	}
	return root
}

const full = `rules:
  disable: [loopreturn]
damage: [lost-update, Duplicate]
strict: true # always
engine: MariaDB
exclude: legacy/**
schemas: ['db\schema']
follow: ["example.com/kit/..."]
functions:
  - {name: "(*example.com/kit/db.Repo[T]).Put", role: write, table: users}
replicas: Many
max_unjudged: 35%
`

func TestLoad(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(full, ""), "\x00") + "\x00"
	for _, text := range []string{full, "\uFEFF" + strings.ReplaceAll(full, "\n", "\r\n"), utf16, full + "\n---\n"} {
		dir := tree(t, ".racevet.yml", text)
		c, err := config.Load(dir)
		require.NoError(t, err)
		assert.Equal(t, &config.Config{
			Path: filepath.Join(dir, ".racevet.yml"), Dir: dir, Baseline: config.DefaultBaseline,
			Disable: []string{"loopreturn"}, Damage: []finding.Damage{finding.LostUpdate, finding.Duplicate},
			Strict: true, Engine: config.MySQL, Replicas: config.ManyReplicas, MaxUnjudged: 35,
			Exclude: []string{"legacy/**"}, Schemas: []string{"db/schema"}, Follow: []string{"example.com/kit/..."},
			Functions: []config.Function{{Name: "example.com/kit/db.Repo.Put", Role: config.Write, Table: "users", Line: 10}},
		}, c)
		assert.True(t, c.Enabled("checkact") && c.Wants(finding.Duplicate) && c.Follows("example.com/kit/v2"))
		assert.False(t, c.Enabled("loopreturn") || c.Wants(finding.Orphan) || c.Follows("example.com/kitchen"))
	}
}

func TestSearchStopsAtTheRoot(t *testing.T) {
	for marker, found := range map[string]bool{".git/HEAD": true, "go.work": true, "svc/.git": false} {
		root := tree(t, ".racevet.yaml", "strict: true", marker, "", "svc/go.mod", "")
		c, err := config.Load(filepath.Join(root, "svc"))
		require.NoError(t, err)
		assert.Equal(t, found, c.Strict, marker)
	}
	_, err := config.Load(tree(t, ".racevet.yaml", "", ".racevet.yml", ""))
	require.ErrorContains(t, err, "keep one")
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"\nexlude: [a]":                           `.racevet.yaml:2: unknown key "exlude"; did you mean "exclude"?`,
		"rules:\n  enable: [chekact]":             `:2: unknown rule "chekact"; did you mean "checkact"?`,
		"strict: ture":                            `did you mean "true"?`,
		"rules: [checkact]":                       "must be a mapping with the keys disable, enable",
		"strict: true\nstrict: false":             `:2: the key "strict" is given twice`,
		"functions: [{name: a.F, role: tx}]":      `unknown role "tx"`,
		"functions: [{name: a.F}]":                "needs a name and a role",
		"functions: [{name: F, role: lock}]":      "malformed function name",
		"exclude: ['[a']":                         "malformed path pattern",
		"strict: true\n---\nengine: mysql":        ":3: a second YAML document",
		"rules:\n\tenable: a":                     "line 2",
		strings.Repeat("#", config.MaxSize) + "#": "limit of 256 KiB",
	} {
		_, err := config.Load(tree(t, ".racevet.yaml", text))
		assert.ErrorContains(t, err, want)
	}
}

func TestOverlay(t *testing.T) {
	c, err := config.Load(tree(t, ".racevet.yaml", full))
	require.NoError(t, err)
	settings, err := config.ParseSettings(map[string]any{"strict": false, "exclude": []any{"gen"}})
	require.NoError(t, err)
	got, err := c.Overlay(settings)
	require.NoError(t, err)
	want := *c
	want.Strict, want.Exclude = false, []string{"gen"}
	assert.Equal(t, &want, got)
	assert.True(t, c.Strict)

	_, err = config.ParseSettings(map[string]any{"stict": true})
	require.ErrorContains(t, err, `golangci-lint: unknown key "stict"; did you mean "strict"?`)
	_, err = config.ParseSettings(nil)
	require.NoError(t, err)
}

func TestExcludes(t *testing.T) {
	c := config.Default(t.TempDir())
	c.Exclude = []string{"*_gen.go", "mocks/", "./cmd/old/...", "/tools", "api/**/v1"}
	for file, want := range map[string]bool{
		"a/b_gen.go": true, "a/mocks/m.go": true, "cmd/old/x/y.go": true, "tools/t.go": true, "api/a/b/v1/x.go": true,
		"a/tools/t.go": false, "cmd/older/y.go": false, "main.go": false,
	} {
		assert.Equal(t, want, c.Excludes(file), file)
		assert.Equal(t, want, c.Excludes(c.Abs(file)), file)
	}
}
