package engine_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/ruletest"
	"github.com/racevet/racevet/internal/trace"
)

var update = flag.Bool("update", false, "rewrite the golden traces")

// analyze traces programs of one package each, and keys them by the package's folder.
func analyze(t *testing.T, dir, pattern string) map[string]*engine.Program {
	t.Helper()
	var mu sync.Mutex
	programs := map[string]*engine.Program{}
	keep := rule.New("keep", "// Package keep reports nothing.\npackage keep", func(p *engine.Program) []finding.Finding {
		mu.Lock()
		defer mu.Unlock()
		programs[path.Base(p.Packages()[0])] = p
		return nil
	})
	options := driver.Options{Dir: dir, Patterns: []string{pattern}, Analyzers: []*analysis.Analyzer{keep}, CacheDir: driver.CacheOff}
	result, err := driver.Run(t.Context(), options)
	require.NoError(t, err)
	require.Empty(t, result.Failures)
	require.Empty(t, result.Skipped)
	require.Len(t, programs, len(result.Packages))
	return programs
}

// generated traces a program that is too repetitive to keep in a file.
func generated(t *testing.T, source string) *engine.Program {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module generated\n\ngo 1.24\n"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.go"), []byte("package p\nimport \"database/sql\"\n"+source), 0o600))
	return analyze(t, dir, ".")["generated"]
}

func printed(p *engine.Program) string {
	var out strings.Builder
	for t := range p.Traces() {
		fmt.Fprintf(&out, "== %s\n%s", t.Entry, t)
	}
	return out.String()
}

func TestGoldenTraces(t *testing.T) {
	for name, p := range analyze(t, ruletest.Dir(t), "./traces/...") {
		t.Run(name, func(t *testing.T) {
			golden := filepath.Join(ruletest.Dir(t), "traces", name, "trace.golden")
			if *update {
				require.NoError(t, os.WriteFile(golden, []byte(printed(p)), 0o600))
			}
			want, err := os.ReadFile(golden)
			require.NoError(t, err)
			assert.Equal(t, string(want), printed(p), "if the change is meant, run go test ./internal/engine -update")
		})
	}
}

func TestEachStoreCallIsAccountedFor(t *testing.T) {
	var statuses []finding.Status
	for _, call := range analyze(t, ruletest.Dir(t), "./traces/census")["census"].StoreCalls {
		statuses = append(statuses, call.Status)
	}
	assert.Equal(t, []finding.Status{finding.Dead, finding.Judged, finding.Unjudged, finding.SetUp}, statuses)
}

func TestACallThroughTheProgramsOwnWrapperIsJudged(t *testing.T) {
	p := generated(t, `
type execer interface { Exec(string, ...any) (sql.Result, error) }
type logged struct{ db *sql.DB }
func (l logged) Exec(text string, args ...any) (sql.Result, error) { return l.db.Exec(text, args...) }
func Plain(db *sql.DB) execer { return db }
func remove(db execer, id int) { db.Exec("DELETE FROM notes WHERE id = ?", id) }
func Remove(db *sql.DB, id int) { remove(logged{db}, id) }
`)
	require.Len(t, p.StoreCalls, 1)
	assert.Equal(t, finding.Judged, p.StoreCalls[0].Status)
}

func TestAStatementIsCountedWhereAnExecutorIsGivenIt(t *testing.T) {
	p := generated(t, `
func exec(db *sql.DB, text string, args ...any) { db.Exec(text, args...) }
func prepared(db *sql.DB, text string) { stmt, _ := db.Prepare(text); stmt.Exec() }
func limited(db *sql.DB, text string) { exec(db, text+" LIMIT 1") }
func unused(db *sql.DB) { exec(db, "DELETE FROM notes") }
func Remove(db *sql.DB, id int) { exec(db, "DELETE FROM notes WHERE id = ?", id) }
func Trim(db *sql.DB) { limited(db, "DELETE FROM notes") }
func Empty(db *sql.DB) { prepared(db, "DELETE FROM notes") }
func Run(db *sql.DB, texts []string) { exec(db, texts[0]) }
`)
	var statuses []finding.Status
	for _, call := range p.StoreCalls {
		statuses = append(statuses, call.Status)
	}
	assert.Equal(t, []finding.Status{finding.Dead, finding.Judged, finding.Judged, finding.Judged, finding.Unjudged}, statuses)
}

func TestACallInABranchThatEveryCallerRulesOutIsDead(t *testing.T) {
	p := generated(t, `
func remove(db *sql.DB, tx *sql.Tx, id int) {
	if tx != nil {
		tx.Exec("DELETE FROM notes WHERE id = ?", id)
		return
	}
	db.Exec("DELETE FROM notes WHERE id = ?", id)
}
func Remove(db *sql.DB, id int) { remove(db, nil, id) }
`)
	require.Len(t, p.StoreCalls, 2)
	assert.Equal(t, finding.Dead, p.StoreCalls[0].Status)
	assert.Equal(t, finding.Judged, p.StoreCalls[1].Status)
}

// entries writes exported functions that all go through one heavy helper.
func entries(n int) string {
	source := "func helper(db *sql.DB, id int) {\n" + strings.Repeat("db.Exec(`DELETE FROM notes WHERE id = ?`, id)\n", 100) + "}\n"
	for i := range n {
		source += fmt.Sprintf("func Entry%d(db *sql.DB, id int) { helper(db, id) }\n", i)
	}
	return source
}

func TestATraceDoesNotDependOnTheOthers(t *testing.T) {
	alone := slices.Collect(generated(t, entries(1)).Traces())
	require.Len(t, alone, 1)
	require.Len(t, alone[0].Events, 100)
	among := slices.Collect(generated(t, entries(200)).Traces())
	require.Len(t, among, 200)
	for _, one := range among {
		require.Equal(t, alone[0].String(), one.String(), one.Entry.Name)
	}
}

func TestTracesDoNotDependOnTheNumberOfProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	serial := printed(generated(t, entries(20)))
	runtime.GOMAXPROCS(8)
	assert.Equal(t, serial, printed(generated(t, entries(20))))
}

func TestACallThatIsTooDeepKeepsItsTransaction(t *testing.T) {
	const depth = 60
	source := "func Entry(db *sql.DB) {\ntx, _ := db.Begin()\nf0(tx)\ntx.Commit()\n}\n"
	for i := range depth {
		source += fmt.Sprintf("func f%d(tx *sql.Tx) { f%d(tx) }\n", i, i+1)
	}
	source += fmt.Sprintf("func f%d(tx *sql.Tx) { tx.Exec(`DELETE FROM notes`) }\n", depth)
	var writes []*trace.Event
	for one := range generated(t, source).Traces() {
		writes = slices.AppendSeq(writes, one.Each(trace.Write))
	}
	require.Len(t, writes, 1)
	assert.True(t, writes[0].Call.Entry.Detached)
	assert.NotNil(t, writes[0].Tx)
}

func TestOnceDerivesEachTypeOnce(t *testing.T) {
	p, calls := generated(t, "var DB *sql.DB"), 0
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { assert.Equal(t, 1, engine.Once(p, func(*engine.Program) int { calls++; return calls })) })
	}
	group.Wait()
	assert.Equal(t, "other", engine.Once(p, func(*engine.Program) string { return "other" }))
}

// Each value is one of the two before it, so there are few choices, and very many paths through them.
func TestAQuestionThatCostsTooMuchIsDroppedAtOnce(t *testing.T) {
	const levels = 150
	source := "func Pick(db *sql.DB, a, b *int, ask func() bool) {\n" +
		strings.Repeat("if ask() { a, b = b, a }\nif ask() { b = new(int) }\n", levels) +
		"if a == nil { db.Exec(\"DELETE FROM seats\") }\n}\n"
	for tr := range generated(t, source).Traces() {
		assert.Less(t, len(tr.Atoms), 20*levels)
	}
}

func TestEachMemberOfALongLiteralIsKept(t *testing.T) {
	const members = 200
	var statements strings.Builder
	for i := range members {
		fmt.Fprintf(&statements, "\"DELETE FROM t%d\",\n", i)
	}
	text := printed(generated(t, fmt.Sprintf("func Last(db *sql.DB) { db.Exec([]string{\n%s}[%d]) }", &statements, members-1)))
	assert.Contains(t, text, fmt.Sprintf("delete t%d ", members-1))
}
