package invariance

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/ruletest"
)

// A module is a copy of the fixtures that a test may edit.
type module struct {
	dir, cache string
}

func copyFixtures(t *testing.T) module {
	t.Helper()
	m := module{dir: t.TempDir(), cache: t.TempDir()}
	require.NoError(t, os.CopyFS(m.dir, os.DirFS(ruletest.Dir(t))))
	return m
}

// patterns name the fixtures of every rule.
func patterns() []string {
	var all []string
	for _, analyzer := range analyzers.All() {
		all = append(all, "./"+analyzer.Name+"/...")
	}
	return all
}

// load gives the syntax and types of every fixture. It asks the driver, since go/packages would compile them all.
func load(t *testing.T, dir string) (passes []*analysis.Pass) {
	t.Helper()
	var mu sync.Mutex
	keep := &analysis.Analyzer{Name: "keep", Doc: "keep each pass", Run: func(pass *analysis.Pass) (any, error) {
		mu.Lock()
		defer mu.Unlock()
		passes = append(passes, pass)
		return nil, nil
	}}
	options := driver.Options{Dir: dir, Patterns: patterns(), Analyzers: []*analysis.Analyzer{keep}, CacheDir: driver.CacheOff}
	result, err := driver.Run(t.Context(), options)
	require.NoError(t, err)
	require.Empty(t, result.Failures, "packages that could not be loaded")
	passes = slices.DeleteFunc(passes, func(pass *analysis.Pass) bool { return !slices.Contains(result.Packages, pass.Pkg.Path()) })
	require.Len(t, passes, len(result.Packages))
	return passes
}

func (m module) run(t *testing.T, cache string) *driver.Result {
	t.Helper()
	result, err := driver.Run(t.Context(), driver.Options{Dir: m.dir, Patterns: patterns(), Analyzers: analyzers.All(), CacheDir: cache})
	require.NoError(t, err)
	require.Empty(t, result.Failures, "packages that could not be analyzed")
	require.Empty(t, result.Skipped, "functions that could not be analyzed")
	return result
}

// findings runs every rule, and keys what they find by the path of its file.
func (m module) findings(t *testing.T) map[string][]finding.Finding {
	t.Helper()
	result := m.run(t, m.cache)
	byFile := map[string][]finding.Finding{}
	for _, f := range result.Findings {
		path, err := filepath.Rel(m.dir, filepath.Join(result.Dirs[f.Pos.Package], f.Pos.File))
		require.NoError(t, err)
		byFile[path] = append(byFile[path], f)
	}
	return byFile
}

func (m module) write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(m.dir, path), []byte(text), 0o600))
}
