package outline_test

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/gcexportdata"

	"github.com/racevet/racevet/internal/driver/outline"
)

func TestStrip(t *testing.T) {
	for source, want := range map[string]string{
		"func f() { s := \"}\\\"\" + `\\` + '}' /* } */ // }\n}": "func f() {}",
		"func f() struct{ a int } { return }":                    "func f() struct{ a int } {}",
		"func f[T interface /**/ { ~int }](...T) { g() }":        "func f[T interface   { ~int }](...T) {}",
		"var a = [... ]int{1, 2}\nvar b = []int{3}":              "var a = [... ]int{1, 2}\nvar b = []int{}",
		"var a = [...]struct {\nx int\n}{{1}}":                   "var a = [...]struct {\nx int\n}{{1}}",
		"var a = mystruct{1}; const s = \"{a}\" // b":            "var a = mystruct{}; const s = \"{a}\"  ",
		"const a = 4 / 2 /*\n*/ const b = 1":                     "const a = 4 / 2 \n const b = 1",
		"func f() {":                                             "func f() {",
	} {
		assert.Equal(t, want, string(outline.Strip([]byte(source))), source)
	}
}

func FuzzStrip(f *testing.F) {
	for _, seed := range []string{"{", "{a", "/", "/*/", "'\\", "..", "struct{`"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		assert.LessOrEqual(t, len(outline.Strip(bytes.Clone(source))), len(source))
	})
}

const tricky = `package p
import (
	"context"
	"os"
	_ "embed"
	. "io"
	clock "time"
)
const (
	first = iota
	Second
)
type hidden struct{ os int; r Reader }
type alias = hidden
func (alias) ViaAlias() clock.Duration { return 0 }
func (*box[T]) Get(os T) {}
type box[T any] struct{}
func build() (hidden, *box[int]) { os.Exit(1); return hidden{}, nil }
var Made, Boxed = build()
var table = [...]string{"a", "b", 9: "c"}
const Size = len(table)
func unused(context.Context) {}
`

func TestOutlineDropsWhatImportersCannotSee(t *testing.T) {
	imports := importer.Default()
	whole, _ := exportData(t, imports, [][]byte{[]byte(tricky)}, false)
	outlined, pkg := exportData(t, imports, [][]byte{[]byte(tricky)}, true)
	assert.Equal(t, whole, outlined)
	assert.Nil(t, pkg.Scope().Lookup("unused"))
	var paths []string
	for _, imported := range pkg.Imports() {
		paths = append(paths, imported.Path())
	}
	assert.Equal(t, []string{"io", "time"}, paths)
}

func TestOutlineKeepsTheTypesOfRealPackages(t *testing.T) {
	imports := importer.Default()
	for _, pkgPath := range []string{"sync", "time", "unicode", "reflect", "database/sql", "go/types", "log/slog", "slices", "syscall", "text/template"} {
		pkg, err := build.Import(pkgPath, "", 0)
		require.NoError(t, err)
		var sources [][]byte
		for _, name := range pkg.GoFiles {
			source, err := os.ReadFile(filepath.Join(pkg.Dir, name))
			require.NoError(t, err)
			sources = append(sources, source)
		}
		whole, _ := exportData(t, imports, sources, false)
		outlined, _ := exportData(t, imports, sources, true)
		assert.True(t, bytes.Equal(whole, outlined), pkgPath)
	}
}

func exportData(t *testing.T, imports types.Importer, sources [][]byte, outlined bool) ([]byte, *types.Package) {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for _, source := range sources {
		if outlined {
			source = outline.Strip(bytes.Clone(source))
		}
		file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
		require.NoError(t, err)
		files = append(files, file)
	}
	if outlined {
		outline.Prune(files, path.Base)
	}
	pkg, err := (&types.Config{Importer: imports, IgnoreFuncBodies: true}).Check("p", fset, files, nil)
	require.NoError(t, err)
	var data bytes.Buffer
	require.NoError(t, gcexportdata.Write(&data, nil, pkg))
	return data.Bytes(), pkg
}
