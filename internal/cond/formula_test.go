package cond

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// valuesIn gives the variables their values in one row of a truth table.
func valuesIn(row int) func(Var) bool { return func(v Var) bool { return row>>(v-1)&1 == 1 } }

func TestFormulaMatchesTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		open, fixed := rapid.IntRange(0, rows-1).Draw(t, "open"), rapid.IntRange(0, rows-1).Draw(t, "fixed")
		extracted := make([]Formula, len(all))
		for i, f := range all {
			extracted[i] = table.Extract(f.cond, valuesIn(open), valuesIn(fixed))
		}
		table.Compact(nil, nil) // a formula outlives its table
		for i, f := range all {
			want := tabulate(func(row int) bool { return f.truth.at((row & open) | (fixed &^ open)) })
			require.Equal(t, want, tabulate(func(row int) bool { return extracted[i].Holds(valuesIn(row)) }))
		}
	})
}

func TestHoldsAndExampleMatchTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, all := drawFormulas(t)
		for _, f := range all {
			require.Equal(t, f.truth, tabulate(func(row int) bool { return table.Holds(f.cond, valuesIn(row)) }))
			if f.cond == False {
				continue
			}
			row := 0
			for v := range table.Example(f.cond) {
				row |= 1 << (v - 1)
			}
			require.True(t, f.truth.at(row))
		}
	})
}

func TestTheZeroFormulaIsFalse(t *testing.T) {
	assert.False(t, Formula{}.Holds(valuesIn(rows-1)))
}
