package bench_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/bench"
	"github.com/racevet/racevet/internal/driver"
)

var module = flag.String("module", "", "the folder of the module that BenchmarkModule analyzes")

func write(tb testing.TB, program bench.Program) string {
	dir := tb.TempDir()
	for name, text := range program {
		path := filepath.Join(dir, name)
		require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(tb, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

func analyze(tb testing.TB, dir, cache string) *driver.Result {
	options := driver.Options{Dir: dir, Patterns: []string{"./..."}, Analyzers: analyzers.All(), CacheDir: cache}
	result, err := driver.Run(context.Background(), options)
	require.NoError(tb, err)
	require.Empty(tb, result.Failures)
	return result
}

func TestShapesAreAnalyzedInFull(t *testing.T) {
	cache := t.TempDir()
	for _, shape := range bench.Shapes {
		result := analyze(t, write(t, shape.Generate(5)), cache)
		require.Contains(t, result.Packages, "shape", shape.Name)
		require.Empty(t, result.Skipped, shape.Name)
	}
}

// BenchmarkScaling measures each shape at two sizes, ten times apart. Giving up is fast too, so it reports skips.
func BenchmarkScaling(b *testing.B) {
	cache, round := b.TempDir(), 0
	analyze(b, write(b, bench.Shapes[0].Generate(1)), cache)
	for _, shape := range bench.Shapes {
		for _, size := range []int{shape.Size, 10 * shape.Size} {
			b.Run(fmt.Sprintf("%s/%d", shape.Name, size), func(b *testing.B) {
				dir := write(b, shape.Generate(size))
				b.ReportAllocs()
				var result *driver.Result
				for b.Loop() {
					// Another setting has the whole program analyzed again, while the standard library stays cached.
					round++
					settings := fmt.Appendf(nil, "exclude: absent%d\n", round)
					require.NoError(b, os.WriteFile(filepath.Join(dir, ".racevet.yaml"), settings, 0o666))
					result = analyze(b, dir, cache)
				}
				b.ReportMetric(float64(len(result.Findings)), "findings")
				b.ReportMetric(float64(len(result.Skipped)), "skips")
			})
		}
	}
}

// BenchmarkModule is for profiling on real code.
func BenchmarkModule(b *testing.B) {
	if *module == "" {
		b.Skip("needs -module")
	}
	b.Run("empty", func(b *testing.B) {
		for b.Loop() {
			analyze(b, *module, b.TempDir())
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		cache := b.TempDir()
		analyze(b, *module, cache)
		for b.Loop() {
			analyze(b, *module, cache)
		}
	})
}
