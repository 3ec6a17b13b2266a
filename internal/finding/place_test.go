package finding

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func atLines(lines ...int) Finding {
	f := Finding{Rule: "checkact", Level: Warning, Subject: "tickets", Story: "first", Pos: Pos{Line: lines[0]}}
	for _, line := range lines[1:] {
		f.Also = append(f.Also, Place{Pos: Pos{Line: line}})
	}
	return f
}

func linesOf(findings []Finding) (all [][]int) {
	for _, f := range findings {
		var lines []int
		for _, p := range f.Places() {
			lines = append(lines, p.Pos.Line)
		}
		all = append(all, lines)
	}
	return all
}

func TestNarrowMovesAFinding(t *testing.T) {
	f := atLines(1, 2, 3)
	f.Level, f.Fix = Error, &Fix{}
	f.Also[0].Story, f.Also[0].Level, f.Also[1].Level = "second", Warning, Warning
	narrowed := Narrow([]Finding{f, atLines(1)}, func(p Place) bool { return p.Pos.Line > 1 })
	require.Equal(t, [][]int{{2, 3}}, linesOf(narrowed))
	assert.Equal(t, "second", narrowed[0].Story)
	assert.Equal(t, "tickets", narrowed[0].Subject)
	assert.Equal(t, Warning, narrowed[0].Level)
	assert.Nil(t, narrowed[0].Fix, "the fix was the first place's")
}

func TestMergeJoinsByAnyPlace(t *testing.T) {
	bridge := atLines(5, 3, 4)
	bridge.Level = Error
	merged := Merge([]Finding{atLines(9), bridge, atLines(2, 4), atLines(1, 3)})
	require.Equal(t, [][]int{{1, 3, 5, 2, 4}, {9}}, linesOf(merged))
	assert.Equal(t, []Level{Error, Warning}, []Level{merged[0].Level, merged[1].Level})
}

func TestMergeKeepsEachPlaceOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(rapid.SliceOfN(rapid.IntRange(1, 20), 1, 3)).Draw(t, "lines")
		var findings []Finding
		for _, own := range lines {
			findings = append(findings, atLines(own...))
		}
		merged, want := Merge(findings), slices.Concat(lines...)
		slices.Sort(want)
		require.ElementsMatch(t, slices.Compact(want), slices.Concat(linesOf(merged)...))
		require.Equal(t, merged, Merge(merged))
	})
}
