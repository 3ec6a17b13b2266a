package layout

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/racevet/racevet/"

// leaves import nothing of the module, and any package may import them.
var leaves = strings.Fields("cond finding heap luatext memo parallel sqltext state textfile")

// layers says what else each package of the engine may import, lowest first. A package's subfolders belong to it.
var layers = []struct{ name, imports string }{
	{"config", ""},
	{"suppress", ""},
	{"schema", ""},
	{"catalog", "schema"},
	{"flow", "schema suppress"},
	{"project", "catalog config schema"},
	{"lower", "catalog flow project schema suppress"},
	{"link", "catalog config flow"},
	{"trace", "flow schema"},
	{"interp", "flow link trace"}, // no catalog: it knows no library
	{"model", "catalog config flow interp link project schema trace"},
	{"entry", "flow link trace"},
	{"share", "flow link trace"},
	{"engine", "config entry flow interp link lower model project share suppress trace"},
	{"store", "schema"}, // no trace: it knows no program
	{"candidate", "flow schema share store trace"},
	{"confirm", "candidate config engine flow schema share store trace"},
	{"memory", "candidate engine flow share trace"},
	{"harm", "candidate confirm engine flow schema trace"},
	{"narrate", "candidate confirm flow schema trace"},
}

// machinery is what a rule must not reach into. It sees a program only through its finished traces.
var machinery = strings.Fields("interp model entry lower store driver cli")

func TestImportsGoOneWay(t *testing.T) {
	for _, leaf := range leaves {
		assert.Empty(t, importsOf(t, "internal/"+leaf), "%s is a leaf", leaf)
	}
	below := slices.Clone(leaves)
	for _, layer := range layers {
		allowed := slices.Concat(leaves, strings.Fields(layer.imports))
		require.Subset(t, below, allowed, "%s may import only what is listed before it", layer.name)
		for _, imported := range importsOf(t, "internal/"+layer.name) {
			assert.True(t, slices.Contains(allowed, imported), "%s imports %s", layer.name, imported)
		}
		below = append(below, layer.name)
	}
}

func TestRulesSeeOnlyTraces(t *testing.T) {
	imports := importsOf(t, "analyzers")
	require.Contains(t, imports, "trace")
	for _, name := range machinery {
		assert.NotContains(t, imports, name)
	}
}

// importsOf lists the other parts of the module that the production code in and beneath a folder imports.
func importsOf(t *testing.T, folder string) (parts []string) {
	t.Helper()
	err := filepath.WalkDir(filepath.Join("..", "..", folder), func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		sources, _ := filepath.Glob(filepath.Join(dir, "*.go"))
		if entry.Name() == "testdata" || len(sources) == 0 {
			return fs.SkipDir
		}
		pkg, err := build.ImportDir(dir, 0)
		for _, path := range pkg.Imports {
			if path, ours := strings.CutPrefix(path, module); ours && !strings.HasPrefix(path+"/", folder+"/") {
				part, _, _ := strings.Cut(strings.TrimPrefix(path, "internal/"), "/")
				parts = append(parts, part)
			}
		}
		return err
	})
	require.NoError(t, err)
	slices.Sort(parts)
	return slices.Compact(parts)
}
