// Package ruletest checks a rule against the fixtures in the repository's testdata module.
//
// A comment such as
//
//	// want "regexp" `another`
//
// expects one finding on its line for each pattern, which must match the finding's message.
// A finding also meets the patterns at its other places in that file.
// Unlike analysistest, it takes a finding from whichever package reports it, and asks for no word on facts.
// If x.go has an x.go.golden beside it, that is what the fixes must make of it.
package ruletest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix/load"
)

// Run analyzes the packages that the patterns name, relative to testdata; by default ./RULE/....
// It returns the findings, for tests that look past the message.
func Run(t testing.TB, analyzer *analysis.Analyzer, patterns ...string) []finding.Finding {
	t.Helper()
	if len(patterns) == 0 {
		patterns = []string{"./" + analyzer.Name + "/..."}
	}
	return RunAll(t, Dir(t), []*analysis.Analyzer{analyzer}, patterns...)
}

// RunStrict analyzes the packages beneath testdata/strict/RULE, as -strict does.
func RunStrict(t testing.TB, analyzer *analysis.Analyzer) []finding.Finding {
	t.Helper()
	patterns := []string{"./strict/" + analyzer.Name + "/..."}
	options := driver.Options{Dir: Dir(t), Patterns: patterns, Analyzers: []*analysis.Analyzer{analyzer}}
	options.Overrides.Strict = true
	return run(t, options)
}

// RunAll is Run for several rules at once, with patterns relative to dir.
func RunAll(t testing.TB, dir string, analyzers []*analysis.Analyzer, patterns ...string) []finding.Finding {
	t.Helper()
	return run(t, driver.Options{Dir: dir, Patterns: patterns, Analyzers: analyzers})
}

func run(t testing.TB, options driver.Options) []finding.Finding {
	t.Helper()
	options.CacheDir = driver.CacheOff
	result, err := driver.Run(t.Context(), options)
	require.NoError(t, err)
	require.Empty(t, result.Failures, "packages that could not be analyzed")
	require.NotEmpty(t, result.Packages, "no package matches %v", options.Patterns)
	assert.Empty(t, result.Skipped, "functions that could not be analyzed")

	byFile := map[string][]finding.Finding{}
	for _, f := range result.Findings {
		path := filepath.Join(result.Dirs[f.Pos.Package], f.Pos.File)
		byFile[path] = append(byFile[path], f)
	}
	for _, pkg := range result.Packages {
		entries, err := os.ReadDir(result.Dirs[pkg])
		require.NoError(t, err)
		for _, entry := range entries {
			if path := filepath.Join(result.Dirs[pkg], entry.Name()); filepath.Ext(path) == ".go" {
				checkFile(t, path, byFile[path])
				delete(byFile, path)
			}
		}
	}
	assert.Empty(t, byFile, "findings outside the named packages")
	checkGoldens(t, options, result)
	return result.Findings
}

// Dir returns the folder of the fixtures' module, from a test anywhere in the repository.
func Dir(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, "testdata")
		}
		require.NotEqual(t, dir, filepath.Dir(dir), "the test runs outside a module")
		dir = filepath.Dir(dir)
	}
}

func checkFile(t testing.TB, path string, findings []finding.Finding) {
	t.Helper()
	src, err := os.ReadFile(path)
	require.NoError(t, err)
	wants, err := parseWants(path, src)
	require.NoError(t, err)
	for _, complaint := range mismatches(wants, findings) {
		t.Errorf("%s:%s", path, complaint)
	}
}

// checkGoldens compares each golden file with what "racevet -fix" makes of its source in one round.
func checkGoldens(t testing.TB, options driver.Options, result *driver.Result) {
	t.Helper()
	goldens := map[string]string{} // by the path of the source
	for _, pkg := range result.Packages {
		names, err := fs.Glob(os.DirFS(result.Dirs[pkg]), "*.go.golden")
		require.NoError(t, err)
		for _, name := range names {
			path := filepath.Join(result.Dirs[pkg], name)
			golden, err := os.ReadFile(path)
			require.NoError(t, err)
			goldens[strings.TrimSuffix(path, ".golden")] = string(golden)
		}
	}
	findings := slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool {
		return f.Fix == nil || goldens[filepath.Join(result.Dirs[f.Fix.At.Package], f.Fix.At.File)] == ""
	})
	plan, err := load.Plan(t.Context(), options, findings)
	require.NoError(t, err)
	require.NoError(t, plan.Err)
	for _, rewrite := range plan.Rewrites() {
		assert.Equal(t, goldens[rewrite.Path], string(rewrite.After), "%s with its fixes", rewrite.Path)
		delete(goldens, rewrite.Path)
	}
	assert.Empty(t, slices.Sorted(maps.Keys(goldens)), "files with a golden file and no fix")
}
