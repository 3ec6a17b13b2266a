package cond

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const (
	variables = 6
	rows      = 1 << variables
)

// A truth table has one bit for each row. In row r, variable v is bit v-1 of r.
type truth uint64

func tabulate(holds func(row int) bool) (table truth) {
	for row := range rows {
		if holds(row) {
			table |= 1 << row
		}
	}
	return table
}

func (tt truth) at(row int) bool { return tt>>row&1 == 1 }

func (tt truth) bound(v Var, binding Binding) truth {
	bit := 1 << (v - 1)
	low := tabulate(func(row int) bool { return tt.at(row &^ bit) })
	high := tabulate(func(row int) bool { return tt.at(row | bit) })
	return map[Binding]truth{Keep: tt, SetFalse: low, SetTrue: high, Forget: low | high}[binding]
}

// truthOf walks the diagram, so that it rests on none of the operations under test.
func truthOf(table *Table, c Cond) truth {
	return tabulate(func(row int) bool {
		at := c
		for at != False && at != True {
			v := table.top(at)
			low, high := table.split(at, v)
			if at = low; row>>(v-1)&1 == 1 {
				at = high
			}
		}
		return at == True
	})
}

type formula struct {
	cond  Cond
	truth truth
}

// drawFormulas builds conditions from one another, each beside the truth table that it must have.
func drawFormulas(t *rapid.T) (*Table, []formula) {
	table := NewTable()
	all := []formula{{False, 0}, {True, ^truth(0)}}
	for range variables {
		v, c := table.NewVar()
		all = append(all, formula{c, tabulate(func(row int) bool { return row>>(v-1)&1 == 1 })})
	}
	for range rapid.IntRange(1, 30).Draw(t, "steps") {
		operand := rapid.SampledFrom(all)
		a, b, c := operand.Draw(t, "a"), operand.Draw(t, "b"), operand.Draw(t, "c")
		all = append(all,
			formula{a.cond.Not(), ^a.truth},
			formula{table.And(a.cond, b.cond), a.truth & b.truth},
			formula{table.Or(b.cond, c.cond), b.truth | c.truth},
			formula{table.If(a.cond, b.cond, c.cond), a.truth&b.truth | ^a.truth&c.truth},
			formula{table.If(all[len(all)-1].cond, c.cond.Not(), c.cond), all[len(all)-1].truth ^ c.truth},
		)
	}
	return table, all
}

func TestOperationsMatchTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		a := rapid.SampledFrom(all).Draw(t, "other")
		canonical := map[truth]Cond{}
		for _, b := range all {
			require.Equal(t, b.truth, truthOf(table, b.cond))
			require.Equal(t, a.truth&b.truth != 0, table.Meet(a.cond, b.cond))
			require.Equal(t, a.truth&^b.truth == 0, table.Implies(a.cond, b.cond))
			if earlier, ok := canonical[b.truth]; ok {
				require.Equal(t, earlier, b.cond, "equal functions are equal conditions")
			}
			canonical[b.truth] = b.cond
		}
	})
}

func TestRewriterMatchesTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		floor := Var(rapid.IntRange(0, variables+1).Draw(t, "floor"))
		bindings := rapid.SliceOfN(rapid.SampledFrom([]Binding{Keep, SetFalse, SetTrue, Forget}), variables, variables).Draw(t, "bindings")
		rewriter := table.Rewriter(floor, func(v Var) Binding { return bindings[v-1] })
		for _, f := range all {
			want := f.truth
			for v := max(floor, 1); v <= variables; v++ {
				want = want.bound(v, bindings[v-1])
			}
			require.Equal(t, want, truthOf(table, rewriter.Apply(f.cond)))
		}
	})
}

func TestGivenAndSupportMatchTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		f, floor := all[len(all)-1], Var(rapid.IntRange(0, variables+1).Draw(t, "floor"))
		var support []Var
		for v := Var(1); v <= variables; v++ {
			low, high := f.truth.bound(v, SetFalse), f.truth.bound(v, SetTrue)
			require.Equal(t, low, truthOf(table, table.Given(f.cond, v, false)))
			require.Equal(t, high, truthOf(table, table.Given(f.cond, v, true)))
			if v >= floor && low != high {
				support = append(support, v)
			}
		}
		require.Equal(t, support, table.Support(f.cond, floor))
	})
}

func TestAnAbandonedOperationLeavesNothingBehind(t *testing.T) {
	table := NewTable()
	_, a := table.NewVar()
	_, b := table.NewVar()
	_, c := table.NewVar()
	x, y := table.Or(a, c), table.Or(b, c.Not())
	assert.False(t, table.Try(1, func() { table.And(table.And(x, y), table.Or(a, b).Not()) }))
	assert.False(t, table.Spent())
	assert.Equal(t, truthOf(table, x)&truthOf(table, y), truthOf(table, table.And(x, y)))
}

func TestAnInnerTryCannotOutlastTheOuter(t *testing.T) {
	table := NewTable()
	_, a := table.NewVar()
	_, b := table.NewVar()
	inner := true
	assert.False(t, table.Try(0, func() { inner = table.Try(100, func() { table.And(a, b) }) }))
	assert.False(t, inner)
	assert.True(t, table.Try(100, func() { inner = table.Try(0, func() { table.And(a, b) }) }))
	assert.False(t, inner)
}
