// Package ruletest checks a rule against the fixtures in the repository's testdata module.
//
// A comment such as
//
//	// want "regexp" `another`
//
// expects one finding on its line for each pattern, which must match the finding's message.
// Unlike analysistest, it takes a finding from whichever package reports it, and asks for no word on facts.
// If x.go has an x.go.golden beside it, that is what the fixes must make of it.
package ruletest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix"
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

// RunAll is Run for several rules at once, with patterns relative to dir.
func RunAll(t testing.TB, dir string, analyzers []*analysis.Analyzer, patterns ...string) []finding.Finding {
	t.Helper()
	result, err := driver.Run(t.Context(), driver.Options{Dir: dir, Patterns: patterns, Analyzers: analyzers, CacheDir: driver.CacheOff})
	require.NoError(t, err)
	require.Empty(t, result.Failures, "packages that could not be analyzed")
	require.NotEmpty(t, result.Packages, "no package matches %v", patterns)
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
				checkFile(t, path, byFile[path], fixesIn(result.Findings, pkg, entry.Name()))
				delete(byFile, path)
			}
		}
	}
	assert.Empty(t, byFile, "findings outside the named packages")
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

func fixesIn(findings []finding.Finding, pkg, file string) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return f.Fix == nil || f.Fix.At.Package != pkg || f.Fix.At.File != file
	})
}

func checkFile(t testing.TB, path string, findings, fixable []finding.Finding) {
	t.Helper()
	src, err := os.ReadFile(path)
	require.NoError(t, err)
	wants, err := parseWants(path, src)
	require.NoError(t, err)
	for _, complaint := range mismatches(wants, findings) {
		t.Errorf("%s:%s", path, complaint)
	}

	golden, err := os.ReadFile(path + ".golden")
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	require.NoError(t, err)
	var edits []udiff.Edit
	for _, f := range fixable {
		for _, edit := range fix.Edits(f, path, src) {
			edits = append(edits, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
		}
	}
	fixed, err := udiff.Apply(string(src), edits)
	require.NoError(t, err)
	assert.Equal(t, string(golden), fixed, "%s with its fixes", path)
}
