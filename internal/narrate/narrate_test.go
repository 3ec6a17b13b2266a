package narrate_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/ruletest"
)

func schedule(f finding.Finding) (lines []string) {
	for _, step := range f.Schedule {
		lines = append(lines, fmt.Sprintf("%d %s", step.Pos.Line, step.Message()))
	}
	return lines
}

func calls(step finding.Step) (names []string) {
	for _, frame := range step.Stack {
		names = append(names, fmt.Sprintf("%s:%d", frame.Func, frame.Pos.Line))
	}
	return names
}

func TestOneFindingForEachCause(t *testing.T) {
	var places [][]string
	for _, f := range ruletest.RunAll(t, ruletest.Dir(t), analyzers.All(), "./causes") {
		var funcs []string
		for _, place := range f.Places() {
			funcs = append(funcs, place.Func)
		}
		places = append(places, funcs)
	}
	assert.Equal(t, [][]string{{"Retitle", "Recolour"}, {"Recount"}, {"Enrol", "Invite"}}, places)
}

func TestWitness(t *testing.T) {
	findings := ruletest.RunAll(t, ruletest.Dir(t), analyzers.All(), "./witness")
	require.Len(t, findings, 3)

	shared := findings[0]
	require.Len(t, shared.Also, 1)
	assert.Equal(t, "gift", shared.Also[0].Func)
	assert.Equal(t, []string{"POST /v1/book", "main.gift"}, shared.Paths)
	assert.Equal(t, []string{"31 A counts chairs: 99", "31 B counts 99 too", "38 B inserts: 100 rows", "38 A inserts: 101 rows"}, schedule(shared))
	assert.Equal(t, "POST /v1/book", shared.Schedule[0].Entry)
	assert.Equal(t, []string{"main.main:19", "main.book:35", "main.hasRoom:31"}, calls(shared.Schedule[0]))

	lock := findings[2]
	assert.Equal(t, []string{
		"22 A begins a transaction in main.main",
		"64 A takes witness.mu",
		"70 A counts members: 10",
		"73 A inserts: 11 rows",
		"65 A releases witness.mu",
		"22 B begins a transaction in main.main",
		"64 B takes witness.mu",
		"70 B counts 10 too, as that write is not committed",
		"73 B inserts: 12 rows",
		"22 B commits",
		"22 A commits",
	}, schedule(lock))
	assert.Equal(t, []string{"main.main:22", "main.join:64"}, calls(lock.Schedule[1]))
}
