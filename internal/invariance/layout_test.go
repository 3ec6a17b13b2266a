package invariance

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/driver"
)

var indentedBrace = regexp.MustCompile(`(?m)^\t*}$`)

// The cache lays what it knows onto the new lines. This test fails for a rule that prints a line number without Pos.Cite.
func checkMovedLinesNeedNoTrace(t *testing.T, m module) {
	paths, err := doublestar.Glob(os.DirFS(m.dir), "**/*.go")
	require.NoError(t, err)
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(m.dir, path))
		require.NoError(t, err)
		random := rand.New(rand.NewPCG(*seed, hash(path)))
		lowered := func(line string) string { return strings.Repeat("\n", random.IntN(40)) + line }
		moved := indentedBrace.ReplaceAllStringFunc(string(text), lowered)
		m.write(t, path, "\n"+strings.ReplaceAll(moved, "\tif ", "\t  if "))
	}
	got := m.run(t, m.cache)
	assert.Empty(t, got.Traced)
	want := m.run(t, driver.CacheOff)
	require.Len(t, got.Findings, len(want.Findings))
	for i := range want.Findings {
		require.Equal(t, want.Findings[i], got.Findings[i])
	}
	assert.Equal(t, want.StoreCalls, got.StoreCalls)
}
