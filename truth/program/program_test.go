package program_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/truth/program"
)

func sample(t *testing.T, seed uint64, count int) []program.Program {
	programs, err := program.Sample(seed, count)
	require.NoError(t, err)
	require.Len(t, programs, count)
	return programs
}

func TestSeedDecidesTheSample(t *testing.T) {
	assert.Equal(t, sample(t, 1, 10), sample(t, 1, 20)[:10])
	assert.NotEqual(t, sample(t, 1, 10), sample(t, 2, 10))
}

func TestSampleHasEveryKindOnEveryStack(t *testing.T) {
	designs, stacks := map[string]bool{}, map[program.Design]bool{}
	for _, p := range sample(t, 1, 500) {
		designs[p.Design.String()] = true
		stacks[program.Design{Kind: p.Design.Kind, Engine: p.Design.Engine, Library: p.Design.Library}] = true
		assert.NotContains(t, p.Service+p.Main, "#")
		assert.NotEmpty(t, p.Trials)
	}
	assert.Len(t, designs, 500)
	assert.Len(t, stacks, 7*5, "seven kinds, on two engines with two libraries each and on Redis")
}

func TestCountIsBounded(t *testing.T) {
	for _, count := range []int{-1, 0, 20_001} {
		_, err := program.Sample(1, count)
		assert.ErrorContains(t, err, "between 1 and 20000")
	}
}
