package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

var databases = []database{
	{"PostgreSQL, READ COMMITTED", schema.Postgres, sqltext.ReadCommitted},
	{"PostgreSQL, REPEATABLE READ", schema.Postgres, sqltext.RepeatableRead},
	{"PostgreSQL, SERIALIZABLE", schema.Postgres, sqltext.Serializable},
	{"MySQL, READ COMMITTED", schema.MySQL, sqltext.ReadCommitted},
	{"MySQL, REPEATABLE READ", schema.MySQL, sqltext.RepeatableRead},
	{"MySQL, SERIALIZABLE", schema.MySQL, sqltext.Serializable},
	{"SQLite", schema.SQLite, sqltext.DefaultIsolation},
}

// experiments holds what PostgreSQL 15, MariaDB 10.11 and SQLite did when two connections were forced into the worst order.
// want has a word for each of databases: an outcome, "safe" for either of the harmless ones, or "-" where nothing is claimed.
// The model plays every order, and another may end in an error where the forced one only waits. Such a cell says "safe".
var experiments = []struct{ name, script, rival, want string }{
	{"no transaction", "count insert", "", "BOTH BOTH BOTH  BOTH BOTH BOTH  BOTH"},
	{"plain transaction", "begin count insert commit", "", "BOTH BOTH error  BOTH BOTH error  error"},
	{"lock around the transaction", "lock begin count insert commit unlock", "", "ok ok ok  ok ok ok  ok"},
	{"lock first in the transaction", "begin lock count insert commit unlock", "", "ok ok ok  ok ok ok  ok"},
	{"read before the lock", "begin readOther lock count insert commit unlock", "", "ok BOTH error  ok BOTH safe  error"},
	{"write before the lock", "begin writeOther lock count insert commit unlock", "", "ok BOTH error  ok ok ok  safe"},
	{
		"read before the lock, insert on the pool", "begin readOther lock count insertPooled commit unlock", "",
		"ok BOTH BOTH  ok BOTH safe  BOTH",
	},
	{"unlock before the commit", "lock begin count insert unlock commit", "", "BOTH BOTH error  BOTH BOTH safe  error"},
	{
		"unlock before the commit, rival without a transaction", "lock begin count insert unlock commit", "lock count insert unlock",
		"BOTH BOTH BOTH  BOTH BOTH BOTH  BOTH",
	},
	{"unlock before the commit, parent locked", "lock begin lockParent count insert unlock commit", "", "ok BOTH error  ok ok ok  -"},
	{"count in the insert, on MySQL", "begin countShared insert commit", "", "- - -  BOTH safe safe  -"},
	{"load and save", "load save", "", "BOTH BOTH BOTH  BOTH BOTH BOTH  BOTH"},
	{"load and save in a transaction", "begin load save commit", "", "BOTH error error  BOTH BOTH error  error"},
	{"locking load after a read", "begin readOther loadLocked save commit", "", "ok error error  ok ok ok  -"},
	{"parent locked", "begin lockParent count insert commit", "", "ok BOTH error  ok ok ok  -"},
	{"parent locked after a read", "begin readOther lockParent count insert commit", "", "ok BOTH error  ok BOTH safe  -"},
	{"parent locked without a transaction", "lockParent count insert", "", "BOTH BOTH BOTH  BOTH BOTH BOTH  -"},
	{"parent shared", "begin shareParent count insert commit", "", "BOTH BOTH error  BOTH BOTH error  -"},
	{"parent updated", "begin updateParent count insert commit", "", "ok error error  ok ok ok  safe"},
	{"absent row locked", "begin lockAbsent insert commit", "", "BOTH BOTH error  BOTH error error  -"},
	{"advisory lock of the transaction", "begin advisory count insert commit", "", "ok BOTH error  - - -  -"},
	{"inner transaction under the lock", "readOther lock begin count insert commit unlock", "", "ok ok ok  ok ok ok  ok"},
	{"unique key", "begin count insertUnique commit", "", "error error error  error error error  error"},
	{"unique key without a transaction", "count insertUnique", "", "error error error  error error error  error"},
	{"conditional write", "begin load saveIfSame commit", "", "ok error error  ok ok safe  error"},
}

func TestExperiments(t *testing.T) {
	for _, e := range experiments {
		t.Run(e.name, func(t *testing.T) {
			a, b, wants := parse(e.script), parse(cmp.Or(e.rival, e.script)), strings.Fields(e.want)
			require.Len(t, wants, len(databases))
			for i, d := range databases {
				switch wants[i] {
				case "-":
				case "safe":
					assert.NotEqual(t, damaged, worst(d.model(a, b), a, b), d.name)
				default:
					assert.Equal(t, outcome(wants[i]), worst(d.model(a, b), a, b), d.name)
				}
			}
		})
	}
}

func TestDefaultLevels(t *testing.T) {
	for _, same := range []database{databases[0], databases[4]} {
		unset := database{engine: same.engine}
		for _, e := range experiments {
			s := parse(e.script)
			assert.Equal(t, worst(same.model(s, s), s, s), worst(unset.model(s, s), s, s), "%s on %s", e.name, same.name)
		}
	}
}

func TestAnEagerSnapshotIsOneMoreRead(t *testing.T) {
	s := parse("begin lock count insert commit unlock")
	for engine, want := range map[schema.Engine]outcome{schema.MySQL: damaged, schema.Postgres: clean} {
		m := database{engine: engine}.model(s, s)
		m.EagerSnapshot = true
		assert.Equal(t, want, worst(m, s, s), engine.Title())
	}
}

func TestLocksAndUpserts(t *testing.T) {
	for _, c := range []struct {
		script, rival string
		want          outcome
	}{
		{"rlock count insert unlock", "rlock count insert unlock", damaged},
		{"rlock count insert unlock", "lock count insert unlock", clean},
		{"lock count insert unlock", "count insert", damaged},
		{"lock count unlock lock insert unlock", "lock count insert unlock", damaged},
		{"count upsertUnique", "count upsertUnique", clean},
		{"begin count insert rollback", "count insert", clean},
		{"begin count insertPooled rollback", "count insert", damaged},
		{"begin count insert", "count insert", damaged}, // the caller commits
	} {
		a, b := parse(c.script), parse(c.rival)
		assert.Equal(t, c.want, worst(databases[0].model(a, b), a, b), "%s against %s", c.script, c.rival)
	}
}

// randomScript is a check and its act, among other statements, with or without a transaction.
func randomScript(random *rand.Rand, pair script) script {
	s := slices.Clone(pair)
	others := parse("readOther writeOther lockParent shareParent updateParent")
	for range random.IntN(4) {
		s = slices.Insert(s, random.IntN(len(s)+1), others[random.IntN(len(others))])
	}
	if random.IntN(4) > 0 {
		from := random.IntN(len(s))
		s = slices.Insert(s, from+1+random.IntN(len(s)-from), "commit")
		s = slices.Insert(s, from, "begin")
	}
	return s
}

func TestProperties(t *testing.T) {
	pairs := []script{parse("count insert"), parse("lockAbsent insert"), parse("load save"), parse("loadLocked save")}
	guarded := strings.NewReplacer("insert", "insertUnique", "save", "saveIfSame")
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		pair, d := pairs[random.IntN(len(pairs))], databases[random.IntN(len(databases))]
		a, b := randomScript(random, pair), randomScript(random, pair)
		about := fmt.Sprintf("seed %d, %s: %v against %v", seed, d.name, a, b)
		variant := func(change func(string) string) outcome {
			a, b := parse(change(strings.Join(a, " "))), parse(change(strings.Join(b, " ")))
			return worst(d.model(a, b), a, b)
		}

		m := d.model(a, b)
		for first := range m.Actors {
			run, scripts := m.Serial(first), [2]script{a, b}
			require.True(t, scripts[first].acted(run.Results[first]), "the first acts; %s", about)
			require.False(t, scripts[1-first].acted(run.Results[1-first]), "the second sees it; %s", about)
		}
		for run := range m.Orders() {
			requireWellFormed(t, m, run, about)
		}
		require.Equal(t, worst(m, a, b), worst(d.model(b, a), b, a), "the actors' numbers do not matter; %s", about)
		require.Equal(t, clean, variant(func(s string) string { return "lock " + s + " unlock" }), "a lock around all; %s", about)
		require.NotEqual(t, damaged, variant(guarded.Replace), "a key or a condition; %s", about)
	}
}

// requireWellFormed checks that each actor keeps its own order, and sees only what was committed before.
func requireWellFormed(t *testing.T, m *Model, run *Run, about string) {
	t.Helper()
	last := [2]int{None, None}
	for _, turn := range run.Schedule {
		result := run.Results[turn.Actor][turn.Op]
		require.Greater(t, turn.Op, last[turn.Actor], about)
		last[turn.Actor] = turn.Op
		if result.Durable != 0 {
			require.True(t, result.applied() && result.Durable >= result.At, about)
		}
		for j, rivals := range run.Results[1-turn.Actor] {
			if result.Saw&(1<<j) != 0 {
				require.True(t, m.Actors[1-turn.Actor].Ops[j].Kind == Write && rivals.Durable != 0 && rivals.Durable < result.At, about)
			}
		}
	}
}
