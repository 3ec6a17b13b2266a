package harm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/ruletest"
)

func TestLevels(t *testing.T) {
	subjects := map[finding.Level][]string{}
	for _, f := range ruletest.RunAll(t, ruletest.Dir(t), analyzers.All(), "./levels") {
		subjects[f.Level] = append(subjects[f.Level], f.Subject)
	}
	assert.Equal(t, map[finding.Level][]string{
		finding.Error:   {"songs", "deeds", "raffles", "prizes", "Gate.outside", "feeds", "sites"},
		finding.Warning: {"albums", "tracks", "threads", "Gate.inside", "pages"},
	}, subjects)
}
