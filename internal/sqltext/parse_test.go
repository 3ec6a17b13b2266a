package sqltext_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/racevet/racevet/internal/sqltext"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func showExpr(e sqltext.Expr) string {
	if e.IsLiteral {
		return "'" + e.Literal + "'"
	}
	parts := append([]string(nil), e.Columns...)
	for _, p := range e.Params {
		if p.Name != "" {
			parts = append(parts, ":"+p.Name)
		} else {
			parts = append(parts, fmt.Sprint("#", p.Index))
		}
	}
	if e.Now {
		parts = append(parts, "now")
	}
	if e.IsParam {
		return parts[0]
	}
	return "<" + strings.Join(parts, " ") + ">"
}

func showAll[T any](label string, items []T, show func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	var parts []string
	for _, item := range items {
		parts = append(parts, show(item))
	}
	return " " + label + "[" + strings.Join(parts, ", ") + "]"
}

func showPredicate(p sqltext.Predicate) string {
	return strings.TrimLeft(p.Joined+"."+p.Column+" "+p.Op+" "+showExpr(p.Value), ". ") + when(p.Fold, "fold") +
		showAll("list", p.List, showExpr) + showAll("any", p.Any, showArm) + showSub(p.Sub)
}

func showArm(arm []sqltext.Predicate) string {
	return strings.TrimSpace(showAll("", arm, showPredicate))
}

func showSub(s *sqltext.Statement) string {
	if s == nil {
		return ""
	}
	return " {" + show(*s) + "}"
}

func showSet(a sqltext.Assignment) string {
	return a.Column + []string{"-=", "=", "+="}[a.Sign+1] + showExpr(a.Value) + showSub(a.Sub)
}

func showOutput(o sqltext.Output) string {
	return strings.Join(strings.Fields(o.Aggregate+" "+o.Column+" "+o.Alias), " ")
}

func when(flag bool, text string) string {
	if flag {
		return " " + text
	}
	return ""
}

func show(s sqltext.Statement) string {
	verbs := strings.Fields("other select insert update delete begin commit rollback isolation lock unlock define")
	return verbs[s.Verb] + when(s.Table != "", s.Table) + showAll("join", s.Joined, strings.Clone) +
		showAll("out", s.Outputs, showOutput) + showAll("set", s.Sets, showSet) + showAll("where", s.Where, showPredicate) +
		showAll("when", s.When, showPredicate) + when(s.Ordered, "ordered") +
		[]string{"", " keyshare", " share", " exclusive"}[s.RowLock] + showAll("of", s.LockedTables, strings.Clone) + when(s.SkipLocked, "skip") +
		[]string{"", " ignore", " overwrite"}[s.Conflict] + showAll("on", s.ConflictColumns, strings.Clone) + showAll("do", s.ConflictSets, showSet) +
		[]string{"", " committed", " repeatable", " serializable"}[s.Isolation] +
		when(len(s.LockKey.Params) > 0 || s.LockKey.IsLiteral, showExpr(s.LockKey)) +
		when(s.UntilCommit, "xact") + when(s.SharedLock, "shared") + when(s.TryLock, "try") +
		when(s.Partial, "partial") + showAll("sub", s.Subqueries, show)
}

func parse(t require.TestingT, text string) string {
	statements, err := sqltext.Parse(strings.ReplaceAll(text, "…", sqltext.Hole))
	require.NoError(t, err)
	var shown []string
	for _, s := range statements {
		shown = append(shown, show(s))
	}
	return strings.ReplaceAll(strings.Join(shown, "; "), sqltext.Hole, "…")
}

var queries = [][2]string{
	{`SELECT id, u.name AS n, lower(mail) m FROM public.users u WHERE u.id = $2::bigint`, `select users out[id, name n, mail m] where[id = #1]`},
	{"select * from `app`.`Users` where `Users`.`n`>? and kind!=? and x=-1", `select users out[*] where[n > #0, kind != #1, x = '-1']`},
	{`SELECT count(*) FROM [Order Lines] WHERE "Key"=:key AND n<@max AND k=sqlc.arg(k)`, `select order lines out[count *] where[key = :key, n < :max, k = :k]`},
	{`SELECT COALESCE(MAX(n), 0) + 1 FROM t WHERE lower(name) = lower(?1) AND ?2 <= cap`, `select t out[max n] where[name = <#0> fold, cap >= #1]`},
	{`SELECT EXISTS (SELECT 1 FROM t WHERE a = ? FOR UPDATE)`, `select t out[exists] where[a = #0] exclusive`},
	{`SELECT (SELECT sum(n) FROM t WHERE a = ?) < 5`, `select t out[sum n] where[a = #0]`},
	{`SELECT a FROM t WHERE live AND NOT used AND b IS NULL AND c IS NOT NULL AND d IS TRUE`, `select t out[a] where[live = 'true', used = 'false', b null <>, c notnull <>, d = 'true']`},
	{`SELECT a FROM t WHERE 1=1 AND b BETWEEN ? AND ? AND (c = ? OR d = 1) AND e NOT IN (?)`, `select t out[a] where[b >= #0, b <= #1, other <c d #2> any[[c = #2], [d = '1']], e notin #3 list[#3]]`},
	{`SELECT a FROM t WHERE b = ANY($1) AND (c, d) = ($2, $3) AND e > now() - interval '1' day`, `select t out[a] where[b in #0 list[#0], c = #1, d = #2, e > <now>]`},
	{`SELECT a.x FROM a LEFT JOIN b bb ON bb.id = a.b, c WHERE bb.k = ? AND a.k = ? FOR NO KEY UPDATE OF a`, `select a join[b, c] out[x] where[b.k = #0, k = #1] exclusive of[a]`},
	{`SELECT offset FROM t WHERE offset = ? ORDER BY a LIMIT 1 OFFSET 2 LOCK IN SHARE MODE`, `select t out[offset] where[offset = #0] ordered share`},
	{`SELECT a FROM t WHERE b = 'it''s -- ?' AND c LIKE ? ESCAPE '\' AND d = 'it\'s' AND e = ?`, `select t out[a] where[b = 'it's -- ?', c like <#0>, d = 'it\'s', e = #1]`},
	{`SELECT count(*) FROM (SELECT id FROM t WHERE a = ?) s`, `select t out[count *] where[a = #0] sub[select t out[id] where[a = #0]]`},
	{`SELECT a FROM t UNION ALL SELECT a FROM u`, `select t out[a] sub[select u out[a]]`},
	{`UPDATE t SET n=n-1, m = GREATEST(COALESCE(m, 0) + $1, 0), k = $2 - k, j = j + -1 WHERE n >= $1 RETURNING n`, `update t out[n] set[n-=<n>, m+=<m #0>, k=<k #1>, j-=<j>] where[n >= #0]`},
	{`UPDATE t SET (a, b) = (?, CAST(? AS int)), n = CASE WHEN n > 0 THEN n - 1 ELSE 0 END`, `update t set[a=#0, b=#1, n-=<n>]`},
	{`UPDATE jobs SET s = 'run' WHERE id = (SELECT id FROM jobs LIMIT 1 FOR UPDATE SKIP LOCKED)`, `update jobs set[s='run'] where[id = <> {select jobs out[id] exclusive skip}] sub[select jobs out[id] exclusive skip]`},
	{`WITH d AS (DELETE FROM a WHERE id = $1 RETURNING n) INSERT INTO b (n) SELECT n FROM d`, `delete a out[n] where[id = #0]; insert b set[n=<n>] sub[select out[n]]`},
	{`INSERT INTO t (a) SELECT $1 WHERE (SELECT count(*) FROM t WHERE a = $1) < 3`, `insert t set[a=#0] when[< '3' {select t out[count *] where[a = #0]}] sub[select t out[count *] where[a = #0], select out[] where[< '3' {select t out[count *] where[a = #0]}]]`},
	{`INSERT INTO t(a,n) VALUES($1,$2) ON CONFLICT (a) DO UPDATE SET n = t.n + excluded.n, a = EXCLUDED.a WHERE t.n < 5 RETURNING id`, `insert t out[id] set[a=#0, n=#1] where[n < '5'] overwrite on[a] do[n+=<n #1>, a=#0]`},
	{`INSERT INTO t (a) VALUES (?) ON DUPLICATE KEY UPDATE a = VALUES(a)`, `insert t set[a=#0] overwrite do[a=#0]`},
	{`INSERT INTO t SET a = ? ON DUPLICATE KEY UPDATE id = id`, `insert t set[a=#0] ignore`},
	{`INSERT INTO t VALUES (?, 2) ON CONFLICT DO NOTHING`, `insert t set[=#0, ='2'] ignore`},
	{`INSERT OR IGNORE INTO t (a) VALUES (?); REPLACE INTO t (a) VALUES (?)`, `insert t set[a=#0] ignore; insert t set[a=#1] overwrite do[a=#1]`},
	{`DELETE b FROM a JOIN b ON b.a = a.id WHERE b.k = ?; TRUNCATE TABLE x`, `delete b join[a] where[k = #0]; delete x`},
	{`BEGIN IMMEDIATE; SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; ROLLBACK TO s; ROLLBACK; COMMIT`, `begin serializable; isolation repeatable; other; rollback; commit`},
	{`SET SESSION transaction_isolation = 'READ-COMMITTED'; SET x = 1; CREATE TABLE t (a int)`, `isolation committed; other; define`},
	{`SELECT pg_advisory_xact_lock(hashtext($1))`, `lock <#0> xact`},
	{`SELECT pg_try_advisory_lock_shared(7); SELECT pg_advisory_unlock(7)`, `lock '7' shared try; unlock '7'`},
	{`SELECT GET_LOCK(?, 10); DO RELEASE_LOCK(?)`, `lock #0 try; unlock #1; other`},
	{`LOCK TABLE t IN SHARE ROW EXCLUSIVE MODE; LOCK TABLES t READ`, `lock t xact; lock t shared`},
	{`SELECT a FROM t WHERE b IN (…) AND c = … AND d = '…' AND e = $… ORDER BY … … LIMIT …`, `select t out[a] where[b in <> list[<>], c = <>, d = <>, e = <>] ordered`},
	{`SELECT a FROM t…`, `select t out[a] partial`},
	{`SELECT a FROM logs_… WHERE b = ?`, `select logs_… out[a] where[b = #0]`},
	{`UPDATE … SET a = ? WHERE b = ?; INSERT INTO "…users" (a) VALUES (?)`, `update … set[a=#0] where[b = #1]; insert …users set[a=#2]`},
	{`DELETE FROM …`, `delete … partial`},
	{`SELECT a FROM t, u x FOR KEY SHARE; SELECT a FROM t, u x FOR SHARE OF t FOR UPDATE OF x NOWAIT`, `select t join[u] out[a] keyshare; select t join[u] out[a] exclusive of[u]`},
	{`SELECT a FROM t LIMIT 1, 9; SELECT a FROM t LIMIT 9, 1; SELECT a FROM t FETCH FIRST ROW ONLY`, `select t out[a]; select t out[a]; select t out[a]`},
	{`SELECT a /* x /* y */ FROM u */ FROM t; SELECT a /* see m/*.sql */ FROM t`, `select t out[a]; select t out[a]`},
	{`SELECT a FROM t WHERE b = ?…`, `select t out[a] where[b = #0] partial`},
	{`SELECT a FROM t WHERE … AND b = ?`, `select t out[a] where[b = #0] partial`},
	{`SELECT a FROM t LIMIT 1 …`, `select t out[a] partial`},
	{`UPDATE t SET a = ?, … WHERE b = ?`, `update t set[a=#0] where[b = #1] partial`},
	{`INSERT INTO t (a, b) VALUES …`, `insert t set[a=<>, b=<>]`},
	{`INSERT INTO t (a) VALUES (?) …`, `insert t set[a=#0] partial`},
	{`…`, `other partial`},
}

func TestParse(t *testing.T) {
	for _, query := range queries {
		assert.Equal(t, query[1], parse(t, query[0]), query[0])
	}
}

func TestFilters(t *testing.T) {
	const sum = " {select t out[sum n]}"
	for text, want := range map[string]string{
		`a ILIKE ? AND trim(upper(b)) = ? AND c = ? COLLATE NOCASE AND d = lower(?)`:                                `a like #0 fold, b = #1 fold, c = #2 fold, d = <#3>`,
		`a IS NULL OR a < ? AND (b OR c BETWEEN 1 AND 2)`:                                                           `other <a b c #0> any[[a null <>], [a < #0, other <b c> any[[b = 'true'], [c >= '1', c <= '2']]]]`,
		`a IN ('x', ?) AND b <> ALL (ARRAY[1, 2]::int[])`:                                                           `a in <#0> list['x', #0], b notin <> list['1', '2']`,
		`EXISTS (SELECT sum(n) FROM t) AND NOT (EXISTS (SELECT sum(n) FROM t))`:                                     `exists <>` + sum + `, notexists <>` + sum,
		`a NOT IN (SELECT sum(n) FROM t) AND ? IN (SELECT sum(n) FROM t)`:                                           `a notin <>` + sum + `, in #0` + sum,
		`? > (SELECT sum(n) FROM t) AND (SELECT sum(n) FROM t) < cap`:                                               `< #0` + sum + `, cap > <>` + sum,
		`? + coalesce((SELECT sum(n) FROM t), 0) <= ?`:                                                              `<= <#1 #0>` + sum,
		`? - (SELECT sum(n) FROM t) <= ?`:                                                                           `other <#0 #1>` + sum,
		`a < datetime('now', '-1 hour') AND b < now() + make_interval(secs => ?) AND c < d + now() AND e < date(?)`: `a < <now>, b < <#0 now>, c < <d>, e < <#1>`,
	} {
		assert.Equal(t, " ["+want+"]", showAll("", sqltext.ParseWhere(text), showPredicate), text)
	}
}

func TestInsertedFromReads(t *testing.T) {
	const source = " where[k = #0]}"
	for text, want := range map[string]string{
		`VALUES ((SELECT max(n) + 1 FROM t WHERE k = $1), $1)`:         ` set[n=<#0> {select t out[max n]` + source + `, k=#0]`,
		`SELECT max(n) + 1, $1 FROM t WHERE k = $1`:                    ` set[n=<n> {select t out[max n]` + source + `, k=#0] when[k = #0]`,
		`SELECT 1, $1 FROM t WHERE k = $1 HAVING count(*) < 3`:         ` set[n='1', k=#0] when[k = #0, < '3' {select t out[count *]` + source + `]`,
		`SELECT 1, $1 WHERE NOT EXISTS (SELECT n FROM t WHERE k = $1)`: ` set[n='1', k=#0] when[notexists <#0> {select t out[n]` + source + `]`,
	} {
		statements, err := sqltext.Parse("INSERT INTO t (n, k) " + text)
		require.NoError(t, err)
		assert.Equal(t, want, showAll("set", statements[0].Sets, showSet)+showAll("when", statements[0].When, showPredicate), text)
	}
}

func TestDeepSubqueriesAreReadOnce(t *testing.T) {
	statements, err := sqltext.Parse(strings.Repeat("SELECT a FROM t WHERE b OR a = (", 90))
	require.NoError(t, err)
	assert.Len(t, statements[0].Subqueries, 89)
}

func TestLayoutAndCaseChangeNothing(t *testing.T) {
	gaps := rapid.SampledFrom([]string{" ", "\r\n", "\t", "/* or; ' ? */", " -- where ' ?\r\n", " # it's\n"})
	rapid.Check(t, func(t *rapid.T) {
		for _, query := range queries {
			if strings.ContainsAny(query[0], "'[") || strings.Contains(query[0], "/*") {
				continue
			}
			text := "\uFEFF"
			for word := range strings.FieldsSeq(query[0]) {
				if rapid.Bool().Draw(t, "lower") {
					word = strings.ToLower(word)
				}
				text += gaps.Draw(t, "gap") + word
			}
			require.Equal(t, query[1], parse(t, text), text)
		}
	})
}

func TestLimits(t *testing.T) {
	_, err := sqltext.Parse(strings.Repeat(" ", sqltext.MaxSize+1))
	require.ErrorIs(t, err, sqltext.ErrTooLong)
	_, err = sqltext.Parse("SELECT " + strings.Repeat("(", 101))
	require.ErrorContains(t, err, "limit of 100")
}

func TestFragments(t *testing.T) {
	assert.Equal(t, " [a = #0, n > '0']", showAll("", sqltext.ParseWhere("a = ? AND `t`.`n` > 0"), showPredicate))
	assert.Equal(t, " [a = #0, other <>]", showAll("", sqltext.ParseWhere("a = ? AND "+sqltext.Hole), showPredicate))
	assert.Empty(t, sqltext.ParseWhere(""))
	assert.Equal(t, " [a+=<a #0>, b=#1]", showAll("", sqltext.ParseSets("a = a + ?, b = ?"), showSet))
	assert.Equal(t, "n-=<n #0>", showSet(sqltext.ParseValue("`N`", "n - ?")))
	assert.Equal(t, " [max n, id]", showAll("", sqltext.ParseOutputs("coalesce(max(n),0), id"), showOutput))
	assert.Equal(t, "user", sqltext.ParseTable("`user` AS u"))
}

func TestNamedQueries(t *testing.T) {
	text := "\uFEFF-- name: GetOne :one\r\nSELECT 1\r\nFROM t;\r\n\r\n--name:drop-all\r\nDELETE FROM t"
	assert.Equal(t, map[string]string{"GetOne": "SELECT 1\nFROM t;", "drop-all": "DELETE FROM t"}, sqltext.NamedQueries(text))
}

// checkTotal checks that any text is read, or refused for a limit.
func checkTotal(t require.TestingT, text string) {
	sqltext.ParseWhere(text)
	sqltext.ParseSets(text)
	sqltext.ParseOutputs(text)
	if _, err := sqltext.Parse(text); err != nil {
		require.ErrorContains(t, err, "limit")
	}
}

func TestDamagedQueries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, query := range queries {
			text := strings.ReplaceAll(query[0], "…", sqltext.Hole)
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			checkTotal(t, text[:from]+text[rapid.IntRange(from, len(text)).Draw(t, "to"):])
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, query := range queries {
		f.Add(strings.ReplaceAll(query[0], "…", sqltext.Hole))
	}
	f.Fuzz(func(t *testing.T, text string) { checkTotal(t, text) })
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		if _, err := sqltext.Parse(queries[0][0]); err != nil {
			b.Fatal(err)
		}
	}
}
