package fix_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"pgregory.net/rapid"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix"
	"github.com/racevet/racevet/internal/fix/load"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	fixtures     = "../../testdata/fixes"
	fixturesPath = "racevet.test/fixtures/fixes"
)

var marker = regexp.MustCompile(`// (fix|refuse): (\S+)(.*)`)

type marked struct {
	finding.Fix
	offered bool
}

// marksIn reads a fixture's comments. Like the rules, it points at an opening parenthesis where there is one.
func marksIn(file finding.Pos, src string) []marked {
	var all []marked
	var other finding.Pos
	firstOfFunc := 0
	for i, line := range strings.Split(src, "\n") {
		code, _, _ := strings.Cut(line, "//")
		code, _, _ = strings.Cut(code, "(func(")
		pos := finding.Pos{Package: file.Package, File: file.File, Line: i + 1, Col: strings.LastIndex(code, "(") + 1}
		if strings.HasPrefix(line, "func ") {
			firstOfFunc = len(all)
		}
		if m := marker.FindStringSubmatch(line); m != nil {
			for names := range strings.SplitSeq(m[3], "|") {
				list := strings.Fields(names)
				all = append(all, marked{finding.Fix{Kind: finding.FixKind(m[2]), At: pos, Other: other, Names: list, Contested: list}, m[1] == "fix"})
			}
		} else if strings.HasSuffix(strings.TrimSpace(line), "// other") {
			other = pos
			for j := firstOfFunc; j < len(all); j++ {
				all[j].Other = pos
			}
		}
	}
	return all
}

// marks reads the packages at and beneath dir, but for other modules.
func marks(t *testing.T, dir, pkgPath string) []marked {
	var all []marked
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, missing := os.Stat(filepath.Join(dir, name, "go.mod")); missing == nil && name != "." {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		src, err := os.ReadFile(filepath.Join(dir, name))
		all = append(all, marksIn(finding.Pos{Package: path.Join(pkgPath, path.Dir(name)), File: entry.Name()}, string(src))...)
		return err
	}))
	require.NotEmpty(t, all)
	return all
}

// fixMarked checks that just the cures marked "fix" are offered, and returns the files with all of them applied.
func fixMarked(t *testing.T, dir, pkgPath string) []*fix.Rewrite {
	cures := marks(t, dir, pkgPath)
	findings := make([]finding.Finding, len(cures))
	for i := range cures {
		findings[i].Fix = &cures[i].Fix
	}
	plan, err := load.Plan(t.Context(), driver.Options{Dir: dir}, findings)
	require.NoError(t, err)
	require.NoError(t, plan.Err)
	for i, cure := range cures {
		at := fmt.Sprintf("%s/%s:%d %v", cure.At.Package, cure.At.File, cure.At.Line, cure.Names)
		if cure.offered {
			assert.NotEmpty(t, findings[i].Edits(), "no fix at %s", at)
		} else {
			assert.Nil(t, findings[i].Fix, "not refused at %s", at)
		}
	}
	return plan.Rewrites()
}

func TestGolden(t *testing.T) {
	for _, rewrite := range fixMarked(t, fixtures, fixturesPath) {
		if *update {
			require.NoError(t, os.WriteFile(rewrite.Path+".golden", rewrite.After, 0o644))
		}
		golden, err := os.ReadFile(rewrite.Path + ".golden")
		require.NoError(t, err)
		assert.Equal(t, string(golden), string(rewrite.After))
		assert.Equal(t, strings.Count(string(rewrite.Before), "//"), strings.Count(string(rewrite.After), "//"), "comments")
	}
}

func TestWindowsFiles(t *testing.T) {
	onWindows := func(text []byte) string { return "\uFEFF" + strings.ReplaceAll(string(text), "\n", "\r\n") }
	module := t.TempDir()
	dir := filepath.Join(module, "fixes")
	require.NoError(t, os.CopyFS(dir, os.DirFS(fixtures)))
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(fixtures, "..", name))
		require.NoError(t, errors.Join(err, os.WriteFile(filepath.Join(module, name), content, 0o600)))
	}
	paths, err := doublestar.Glob(os.DirFS(dir), "**/*.go")
	require.NoError(t, err)
	for _, name := range paths {
		src, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(onWindows(src)), 0o600)))
	}
	for _, rewrite := range fixMarked(t, dir, fixturesPath) {
		golden, err := os.ReadFile(rewrite.Path + ".golden")
		require.NoError(t, err)
		assert.Equal(t, onWindows(golden), string(rewrite.After))
	}
}

// loadFixtures returns a maker of empty plans, for the fixtures' packages whose paths have the suffix.
func loadFixtures(t *testing.T) func(suffix string) *fix.Plan {
	home, packages, err := load.Packages(t.Context(), driver.Options{Dir: fixtures, Patterns: []string{"./..."}})
	require.NoError(t, err)
	return func(suffix string) *fix.Plan {
		return fix.NewPlan(home, slices.DeleteFunc(slices.Clone(packages), func(pkg *analysis.Pass) bool {
			return !strings.HasSuffix(pkg.Pkg.Path(), suffix)
		})...)
	}
}

// go vet and golangci-lint hand over one package at a time.
func TestOnePackageOfMany(t *testing.T) {
	plan := loadFixtures(t)("/service")
	for _, cure := range marks(t, filepath.Join(fixtures, "spread"), fixturesPath+"/spread") {
		assert.Equal(t, &cure.Fix, plan.Add(&cure.Fix), "it stays undecided, and has no edits")
	}
	assert.Empty(t, plan.Rewrites())
}

// A rule may point anywhere, and so may a finding whose file has changed since.
func TestAnyCureAtAnyPosition(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	plan, cures := loadFixtures(t)(""), marks(t, fixtures, fixturesPath)
	assert.Nil(t, plan.Add(nil))
	assert.Nil(t, plan.Add(&finding.Fix{Kind: "unknown", At: cures[0].At}))
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			cure := rapid.SampledFrom(cures).Draw(t, "cure").Fix
			if rapid.Bool().Draw(t, "other kind") {
				cure.Kind = rapid.SampledFrom(cures).Draw(t, "kind").Kind
			}
			for _, pos := range []*finding.Pos{&cure.At, &cure.Other} {
				pos.Line += rapid.IntRange(-8, 8).Draw(t, "lines")
				pos.Col = rapid.IntRange(0, 60).Draw(t, "column")
			}
			plan.Add(&cure)
			require.NoError(t, plan.Err)
		}
	})
}
