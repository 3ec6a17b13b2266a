package invariance

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/ruletest"
)

var seed = flag.Uint64("seed", 1, "picks the places that are rewritten")

func TestRewritesKeepTheFindings(t *testing.T) {
	fixtures := ruletest.Dir(t)
	passes := load(t, fixtures)
	m := copyFixtures(t)
	want := m.findings(t)
	require.NotEmpty(t, want)
	t.Run("layout", func(t *testing.T) { checkMovedLinesNeedNoTrace(t, module{copyFixtures(t).dir, m.cache}) })

	check := func(t *testing.T, rewrite func(*editor)) {
		texts, edits := map[string]string{}, 0
		for _, pass := range passes {
			for _, file := range pass.Files {
				source := pass.Fset.File(file.Pos()).Name()
				src, err := os.ReadFile(source)
				require.NoError(t, err)
				path, err := filepath.Rel(fixtures, source)
				require.NoError(t, err)
				// Each file draws its own numbers, so a new fixture does not change how the others are rewritten.
				e := &editor{pass: pass, file: file, src: string(src), random: rand.New(rand.NewPCG(*seed, hash(filepath.ToSlash(path))))}
				rewrite(e)
				edits += len(e.edits)
				texts[path], err = e.result()
				require.NoError(t, err)
				m.write(t, path, texts[path])
			}
		}
		require.Greater(t, edits, len(texts), "the rewrite found too little to do")
		got := m.findings(t)
		for _, path := range slices.Sorted(maps.Keys(texts)) {
			if before, after := verdicts(want[path]), verdicts(got[path]); !slices.Equal(before, after) {
				t.Errorf("%s gives %q, but %q when rewritten as\n%s", path, before, after, texts[path])
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rewrites)) {
		t.Run(name, func(t *testing.T) { check(t, rewrites[name]) })
	}
	// This one comes last, since it also changes the migrations.
	t.Run("data", func(t *testing.T) {
		words := vocabularies(passes)
		migrations, err := doublestar.Glob(os.DirFS(fixtures), "**/*.sql")
		require.NoError(t, err)
		for _, path := range migrations {
			text, err := os.ReadFile(filepath.Join(fixtures, path))
			require.NoError(t, err)
			m.write(t, path, words[fixtureOf(path)].translate(string(text)))
		}
		check(t, func(e *editor) { e.renameData(words[fixtureOf(e.pass.Pkg.Path())]) })
	})
}

// verdicts keeps what no rewrite may change.
func verdicts(findings []finding.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprintf("%s: %s", f.Rule, f.Damage))
	}
	slices.Sort(all)
	return all
}
