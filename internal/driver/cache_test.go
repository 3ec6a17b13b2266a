package driver_test

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/driver/drivertest"
)

// module is a small program that a test edits at random.
type module struct {
	t          *testing.T
	dir, cache string
	random     *rand.Rand
	analyzers  []*analysis.Analyzer
	packages   [5]source
}

// source describes one package. Each imports only packages before it.
type source struct {
	imports        [5]bool
	padding, value int
	kind           string
	broken         bool
}

var kinds = []string{"int", "sync.Mutex", "*list.List", "atomic.Pointer[int]", "context.Context"}

func newModule(t *testing.T, seed uint64) *module {
	m := &module{t: t, dir: t.TempDir(), cache: t.TempDir(), random: rand.New(rand.NewPCG(seed, 0)), analyzers: drivertest.Analyzers}
	m.write("go.mod", "module m\ngo 1.26\n")
	for i := range m.packages {
		m.packages[i].kind = kinds[i]
		if i > 0 {
			m.packages[i].imports[i-1] = true
		}
		m.writePackage(i)
	}
	return m
}

func (m *module) write(name, text string) {
	path := filepath.Join(m.dir, name)
	require.NoError(m.t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(m.t, os.WriteFile(path, []byte(text), 0o666))
	// With one time for all edits, a key that trusts size and time would fail.
	require.NoError(m.t, os.Chtimes(path, time.Unix(1e9, 0), time.Unix(1e9, 0)))
}

func (m *module) writePackage(i int) {
	p := m.packages[i]
	var imports, calls strings.Builder
	for name, path := range map[string]string{"sync.": "sync", "list.": "container/list", "atomic.": "sync/atomic", "context.": "context"} {
		if strings.Contains(p.kind, name) {
			fmt.Fprintf(&imports, "import %q\n", path)
		}
	}
	local := "T{}.Own"
	for j, imported := range p.imports {
		if imported {
			fmt.Fprintf(&imports, "import \"m/p%d\"\n", j)
			fmt.Fprintf(&calls, "p%d.Mark(nil); _ = &p%[1]d.Local; println(p%[1]d.Value); p%[1]d.Handle(nil).Close(); ", j)
			local = fmt.Sprintf("&p%d.Local", j)
		}
	}
	if p.broken {
		calls.WriteString("undefined()")
	}
	m.write(fmt.Sprintf("p%d/p.go", i), fmt.Sprintf(
		"package p%d\nimport \"io\"\n%s%stype Handle io.Closer\n"+
			"type T struct{ Own %s }\nconst Value = %d\nvar Local = %s\nfunc Mark(t *T) { println(%d); %s }\n",
		i, &imports, strings.Repeat("\n", p.padding), p.kind, p.value/3, local, p.value, &calls))
}

func (m *module) edit() {
	i := m.random.IntN(len(m.packages))
	p := &m.packages[i]
	switch m.random.IntN(8) {
	case 0:
		p.padding = m.random.IntN(3)
	case 1, 2:
		p.value = m.random.IntN(9)
	case 3:
		p.kind = kinds[m.random.IntN(len(kinds))]
	case 4:
		if j := m.random.IntN(len(m.packages)); j < i {
			p.imports[j] = !p.imports[j]
		}
	case 5:
		m.packages[1].broken = !m.packages[1].broken
		i = 1
	case 6:
		m.write("db/schema.sql", fmt.Sprint(m.random.IntN(3)))
	case 7:
		m.write(".racevet.yaml", fmt.Sprintf("strict: %t\nexclude: p%d\n", m.random.IntN(2) == 0, i))
	}
	m.writePackage(i)
}

func (m *module) run(cache string) (*driver.Result, error) {
	return driver.Run(context.Background(), driver.Options{Dir: m.dir, Patterns: []string{"./..."}, Analyzers: m.analyzers, CacheDir: cache})
}

// requireUncachedResult returns the result of the cached run.
func (m *module) requireUncachedResult() *driver.Result {
	m.t.Helper()
	want, err := m.run(driver.CacheOff)
	require.NoError(m.t, err)
	require.NotEmpty(m.t, want.Findings)
	got, err := m.run(m.cache)
	require.NoError(m.t, err)
	require.Equal(m.t, want.Result, got.Result)
	require.Equal(m.t, want.Failures, got.Failures)
	require.Equal(m.t, want.Notes, got.Notes)
	return got
}

func (m *module) cacheFiles() []string {
	files, err := filepath.Glob(filepath.Join(m.cache, "*", "*-[ad]"))
	require.NoError(m.t, err)
	return files
}

func TestRandomEditsGiveTheUncachedResult(t *testing.T) {
	const edits = 30
	m, analyzed := newModule(t, 1), 0
	for range edits {
		analyzed += len(m.requireUncachedResult().Fresh)
		m.edit()
	}
	require.Less(t, analyzed, edits*len(m.packages)/2, "the cache saved too little to have been tested")
}

func TestDamagedEntriesGiveTheUncachedResult(t *testing.T) {
	damages := map[string]func(path string, data []byte) error{
		"lost":                func(path string, _ []byte) error { return os.Remove(path) },
		"killed in mid-write": func(path string, data []byte) error { return os.WriteFile(path, data[:len(data)/2], 0o666) },
		"corrupt": func(path string, data []byte) error {
			data[len(data)/2] ^= 1
			return os.WriteFile(path, data, 0o666)
		},
	}
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			m := newModule(t, 2)
			for round := range 4 {
				m.requireUncachedResult()
				for _, path := range m.cacheFiles() {
					data, err := os.ReadFile(path)
					require.NoError(t, err)
					if len(data) > 0 && m.random.IntN(3) == 0 {
						require.NoError(t, damage(path, data))
					}
				}
				m.packages[3].value = round + 1
				m.writePackage(3)
			}
			m.requireUncachedResult()
			require.Empty(t, m.requireUncachedResult().Fresh, "the cache did not heal")
		})
	}
}

func TestRunsAtOnceShareACache(t *testing.T) {
	m := newModule(t, 3)
	want, err := m.run(driver.CacheOff)
	require.NoError(t, err)
	results := make([]*driver.Result, 4)
	var runs errgroup.Group
	for i := range results {
		runs.Go(func() (err error) {
			results[i], err = m.run(m.cache)
			return err
		})
	}
	require.NoError(t, runs.Wait())
	for _, got := range results {
		require.Equal(t, want.Result, got.Result)
	}
	require.Empty(t, m.requireUncachedResult().Fresh)
}

func TestCacheThatCannotBeWritten(t *testing.T) {
	m := newModule(t, 4)
	m.requireUncachedResult()
	setMode := func(mode fs.FileMode) {
		require.NoError(t, filepath.WalkDir(m.cache, func(path string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			return os.Chmod(path, mode)
		}))
	}
	setMode(0o555)
	m.packages[0].value = 7
	m.writePackage(0)
	m.requireUncachedResult()
	setMode(0o755)

	// Modes do not bind root, but nobody can make a folder within a file.
	m.cache = filepath.Join(m.dir, "go.mod", "cache")
	require.Len(t, m.requireUncachedResult().Fresh, len(m.packages))
}

func TestCacheTrimsUnusedEntries(t *testing.T) {
	m := newModule(t, 5)
	m.requireUncachedResult()
	before, longAgo := m.cacheFiles(), time.Now().AddDate(0, -1, 0)
	for _, path := range before {
		require.NoError(t, os.Chtimes(path, longAgo, longAgo))
	}
	require.NoError(t, os.Remove(filepath.Join(m.cache, "trim.txt")))
	require.NoError(t, os.RemoveAll(filepath.Join(m.dir, "p4")))
	m.requireUncachedResult()
	require.NotSubset(t, m.cacheFiles(), before)
}

func TestProgressCountsEveryPackage(t *testing.T) {
	m := newModule(t, 6)
	var calls [][2]int
	_, err := driver.Run(context.Background(), driver.Options{
		Dir: m.dir, Patterns: []string{"./..."}, Analyzers: drivertest.Analyzers, CacheDir: driver.CacheOff,
		Progress: func(done, total int) { calls = append(calls, [2]int{done, total}) },
	})
	require.NoError(t, err)
	require.Equal(t, [][2]int{{0, 5}, {1, 5}, {2, 5}, {3, 5}, {4, 5}, {5, 5}}, calls)
}

func TestEditDuringARunIsNotCachedUnderTheOldKey(t *testing.T) {
	m := newModule(t, 7)
	edited := false
	_, err := driver.Run(context.Background(), driver.Options{
		Dir: m.dir, Patterns: []string{"./..."}, Analyzers: drivertest.Analyzers, CacheDir: m.cache,
		// The first call comes after the files are hashed, and before they are parsed.
		Progress: func(int, int) {
			if !edited {
				edited, m.packages[2].value = true, 8
				m.writePackage(2)
			}
		},
	})
	require.NoError(t, err)
	m.packages[2].value = 0
	m.writePackage(2)
	m.requireUncachedResult()
}
