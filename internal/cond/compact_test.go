package cond

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// requireUsable checks that conditions have their truth tables, and that what is built from them is right and canonical.
func requireUsable(t *rapid.T, table *Table, formulas []formula) {
	canonical := map[truth]Cond{}
	for _, f := range formulas {
		require.Equal(t, f.truth, truthOf(table, f.cond))
		canonical[f.truth] = f.cond
	}
	a := rapid.SampledFrom(formulas).Draw(t, "operand")
	for _, b := range formulas {
		require.Equal(t, a.truth&b.truth != 0, table.Meet(a.cond, b.cond))
		both := table.And(a.cond, b.cond)
		require.Equal(t, a.truth&b.truth, truthOf(table, both))
		require.Equal(t, canonical[b.truth], table.Or(both, table.And(a.cond.Not(), b.cond)), "equal functions are equal conditions")
	}
}

func TestCompactKeepsWhatItIsGiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		kept := rapid.SliceOfN(rapid.SampledFrom(all), 1, 8).Draw(t, "kept")
		size, work := table.Size(), table.Work()
		var places []*Cond
		for i := range kept {
			places = append(places, &kept[i].cond)
		}
		var vars []*Var
		for v := Var(1); v <= variables; v++ {
			vars = append(vars, new(v))
		}
		table.Compact(places, vars)
		require.LessOrEqual(t, table.Size(), size)
		require.Equal(t, work, table.Work())
		requireUsable(t, table, kept)
		next, _ := table.NewVar()
		require.Equal(t, Var(variables+1), next)
	})
}

func TestCompactFreesTheRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, _ := drawFormulas(t)
		asked, _ := table.NewVar()
		tested, literal := table.NewVar()
		want := []Var{0, asked, tested}
		require.Equal(t, want, table.Compact([]*Cond{&literal}, []*Var{&asked}))
		require.Equal(t, NewTable().Size()+1, table.Size())
		require.Equal(t, []Var{1, 2}, []Var{asked, table.Variable(literal)}, "variables are renumbered in their order")
	})
}

func TestARestedTableWakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		last := all[len(all)-1].cond
		support := table.Support(last, 0)
		table.Rest()
		require.Equal(t, support, table.Support(last, 0))
		table.Rest()
		table.Rest()
		requireUsable(t, table, all)
	})
}

func TestTryIsRightOrSaysThatItGaveUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		operand := rapid.SampledFrom(all)
		a, b, c := operand.Draw(t, "a"), operand.Draw(t, "b"), operand.Draw(t, "c")
		steps, work := rapid.IntRange(0, 12).Draw(t, "allowance"), table.Work()
		var choice Cond
		var meet bool
		done := table.Try(steps, func() { meet, choice = table.Meet(b.cond, c.cond), table.If(a.cond, b.cond, c.cond.Not()) })
		require.LessOrEqual(t, table.Work()-work, steps)
		require.False(t, table.Spent())
		want := (a.truth & b.truth) | (^a.truth &^ c.truth)
		if done {
			require.Equal(t, want, truthOf(table, choice))
			require.Equal(t, b.truth&c.truth != 0, meet)
		}
		require.Equal(t, want, truthOf(table, table.If(a.cond, b.cond, c.cond.Not())), "what was given up is not remembered")
		requireUsable(t, table, all)
	})
}

func TestNeedsTakesTheFewestVariables(t *testing.T) {
	table := NewTable()
	_, a := table.NewVar()
	_, b := table.NewVar()
	alone, c := table.NewVar()
	free, d := table.NewVar()
	among := func(v Var) bool { return v != free }
	require.Equal(t, []Var{alone}, table.Needs(table.And(d, table.Or(table.And(a, b), c)), among))
	require.Empty(t, table.Needs(table.Or(a, d), among))
}
