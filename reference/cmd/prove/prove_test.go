package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/reference/internal/stores"
)

func prove(t *testing.T, req request) (string, error) {
	var out strings.Builder
	err := run(t.Context(), &out, []stores.Target{{Engine: stores.SQLite}}, req)
	return out.String(), err
}

func TestPrintedOrderReplays(t *testing.T) {
	out, err := prove(t, request{names: []string{"splitwrite"}})
	require.NoError(t, err)
	assert.Regexp(t, `broken.SplitRoster: violated in \d+ of \d+ orders`, out)
	assert.Regexp(t, `fixed.Roster: holds in all \d+ orders`, out)

	printed := regexp.MustCompile(`(?s)(  A +\| B\n.*)  Replay: go run ./cmd/prove -form (\S+) -replay (\S+) (\S+)`).FindStringSubmatch(out)
	require.NotNil(t, printed, out)
	again, err := prove(t, request{form: printed[2], replay: printed[3], names: printed[4:]})
	require.NoError(t, err)
	assert.Contains(t, again, printed[1])
}

func TestRuleStandsForItsVariants(t *testing.T) {
	out, err := prove(t, request{names: []string{"stalecache"}, form: "fixed.Registry"})
	require.NoError(t, err)
	assert.Contains(t, out, "== stalecache/mid-build")
	assert.NotContains(t, out, "broken.")
}

func TestBadRequests(t *testing.T) {
	replay := func(order string) request {
		return request{names: []string{"fullupdate"}, form: "broken.Service", replay: order}
	}
	for message, req := range map[string]request{
		`no proof is named "txlok"`:       {names: []string{"txlok"}},
		"there are broken.Service":        {names: []string{"fullupdate"}, form: "broken.Leaky"},
		"-replay needs -form":             {names: []string{"fullupdate"}, replay: "ABAB"},
		"next move must be one of [B]":    replay("AAA"),
		"next move must be one of [A B]":  replay("A"),
		`after ABAB, with "BA" left over`: replay("ABABBA"),
	} {
		_, err := prove(t, req)
		assert.ErrorContains(t, err, message)
	}
}
