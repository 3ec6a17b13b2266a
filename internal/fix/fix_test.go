package fix_test

import (
	"flag"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
	"pgregory.net/rapid"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const fixtures = "../../testdata/fixes"

var marker = regexp.MustCompile(`// (fix|refuse): (\S+)(.*)`)

type marked struct {
	finding.Fix
	offered bool
}

// marks reads a fixture's comments. Like the rules, it points at an opening parenthesis where there is one.
func marks(src string) []marked {
	var all []marked
	var other finding.Pos
	firstOfFunc := 0
	for i, line := range strings.Split(src, "\n") {
		code, _, _ := strings.Cut(line, "//")
		code, _, _ = strings.Cut(code, "(func(")
		pos := finding.Pos{Line: i + 1, Col: strings.LastIndex(code, "(") + 1}
		if strings.HasPrefix(line, "func ") {
			firstOfFunc = len(all)
		}
		if m := marker.FindStringSubmatch(line); m != nil {
			cure := finding.Fix{Kind: finding.FixKind(m[2]), At: pos, Other: other, Names: strings.Fields(m[3])}
			all = append(all, marked{cure, m[1] == "fix"})
		} else if strings.HasSuffix(strings.TrimSpace(line), "// other") {
			other = pos
			for j := firstOfFunc; j < len(all); j++ {
				all[j].Other = pos
			}
		}
	}
	return all
}

func apply(t require.TestingT, src string, edits []fix.Edit) string {
	converted := make([]udiff.Edit, len(edits))
	for i, edit := range edits {
		converted[i] = udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text}
	}
	fixed, err := udiff.Apply(src, converted)
	require.NoError(t, err)
	return fixed
}

func fixAll(t *testing.T, path, src string) string {
	var all []fix.Edit
	for _, m := range marks(src) {
		edits := fix.Edits(finding.Finding{Fix: &m.Fix}, path, []byte(src))
		assert.Equal(t, m.offered, edits != nil, "%s:%d: is a fix offered", path, m.At.Line)
		all = append(all, edits...)
	}
	return apply(t, src, all)
}

func sources(t *testing.T) map[string]string {
	dir, err := filepath.Abs(fixtures)
	require.NoError(t, err)
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	all := map[string]string{}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		require.NoError(t, err)
		all[path] = string(src)
	}
	return all
}

func TestGolden(t *testing.T) {
	onWindows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	for path, src := range sources(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			fixed := fixAll(t, path, src)
			if *update {
				require.NoError(t, os.WriteFile(path+".golden", []byte(fixed), 0o644))
			}
			golden, err := os.ReadFile(path + ".golden")
			require.NoError(t, err)
			assert.Equal(t, string(golden), fixed)
			assert.Equal(t, strings.Count(src, "//"), strings.Count(fixed, "//"), "comments")
			assert.Equal(t, onWindows(fixed), fixAll(t, path, onWindows(src)), "with CRLF and a byte order mark")
		})
	}
}

func TestFixedCodeCompiles(t *testing.T) {
	overlay := map[string][]byte{}
	for path, src := range sources(t) {
		overlay[path] = []byte(fixAll(t, path, src))
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: fixtures, Overlay: overlay}, ".")
	require.NoError(t, err)
	require.Len(t, pkgs, 1)
	assert.Empty(t, pkgs[0].Errors)
}

func TestNothingToFix(t *testing.T) {
	const src = "package p\nfunc f() { for { return } }\n"
	cure := func(kind finding.FixKind) finding.Finding {
		return finding.Finding{Fix: &finding.Fix{Kind: kind, At: finding.Pos{Line: 2}}}
	}
	require.NotNil(t, fix.Edits(cure(finding.FixContinue), "p.go", []byte(src)))
	assert.Nil(t, fix.Edits(finding.Finding{}, "p.go", []byte(src)))
	assert.Nil(t, fix.Edits(cure("unknown"), "p.go", []byte(src)))
	assert.Nil(t, fix.Edits(cure(finding.FixContinue), "p.go", []byte(src+"}")))
}

// A file may have changed since it was analyzed, so any cure can meet any position.
func TestAnyPositionLeavesValidSyntax(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		require.NoError(t, seed.Set("1"))
	}
	for path, src := range sources(t) {
		cures := marks(src)
		rapid.Check(t, func(t *rapid.T) {
			cure := rapid.SampledFrom(cures).Draw(t, "cure").Fix
			for _, pos := range []*finding.Pos{&cure.At, &cure.Other} {
				pos.Line += rapid.IntRange(-8, 8).Draw(t, "lines")
				pos.Col = rapid.IntRange(0, 60).Draw(t, "column")
			}
			fixed := apply(t, src, fix.Edits(finding.Finding{Fix: &cure}, path, []byte(src)))
			_, err := parser.ParseFile(token.NewFileSet(), path, fixed, parser.SkipObjectResolution)
			require.NoError(t, err)
		})
	}
}
