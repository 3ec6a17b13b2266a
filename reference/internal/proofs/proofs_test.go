package proofs

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/site/sitetest"
	"github.com/racevet/racevet/reference/internal/stores"
)

var engines = []stores.Engine{stores.SQLite, stores.Postgres, stores.MySQL}

func eachForm(t *testing.T, test func(*testing.T, *site.Site, Proof, Form)) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		for _, proof := range All() {
			for _, form := range proof.Forms {
				t.Run(proof.Name+"/"+form.Name, func(t *testing.T) { test(t, s, proof, form) })
			}
		}
	})
}

func TestProofs(t *testing.T) {
	eachForm(t, func(t *testing.T, s *site.Site, proof Proof, form Form) {
		report, err := form.Scenario(s).Explore(t.Context())
		require.NoError(t, err)
		if witness := report.Witness; witness != nil {
			t.Logf("order %s: %s\n%s", witness.Token, witness.Damage, witness)
			again, err := form.Scenario(s).Explore(t.Context(), racetest.Replay(witness.Token))
			require.NoError(t, err)
			assert.Equal(t, witness.Damage, again.Witness.Damage)
			assert.Equal(t, witness.String(), again.Witness.String())
		}
		assert.Equal(t, form.Expected(s.Engine), OutcomeOf(report))
		assert.Greater(t, report.Orders, 1)
		// The page holds the counts too, so every run must agree with every other.
		assert.Equal(t, documented(t, proof, form, s.Engine), cell(report), "docs/reference.md")
	})
}

func cell(report racetest.Report) string {
	outcome := OutcomeOf(report)
	if outcome == Holds {
		return fmt.Sprintf("%s %d", outcome, report.Orders)
	}
	affected := map[Outcome]int{Violated: report.Failures, Refused: report.Conflicts, Waits: report.Waits}
	return fmt.Sprintf("%s %d/%d", outcome, affected[outcome], report.Orders)
}

func documented(t *testing.T, proof Proof, form Form, engine stores.Engine) string {
	page, err := os.ReadFile("../../../docs/reference.md")
	require.NoError(t, err)
	start := regexp.QuoteMeta(fmt.Sprintf("| %s | `%s` |", proof.Name, form.Name))
	row := regexp.MustCompile(`(?m)^` + start + `(.*)\|(.*)\|(.*)\|`).FindSubmatch(page)
	if row == nil {
		return "no row"
	}
	return strings.Trim(string(row[1+slices.Index(engines, engine)]), " *")
}

func TestEveryRuleIsViolatedOnEveryEngine(t *testing.T) {
	for _, engine := range engines {
		rules := map[string]bool{}
		for _, proof := range All() {
			for _, form := range proof.Forms {
				if form.Expected(engine) == Violated {
					assert.True(t, form.Broken(), form.Name)
					rules[proof.Rule()] = true
				}
			}
		}
		assert.Len(t, rules, 11, engine)
	}
}

// TestUnscheduled is the test to run under -race.
func TestUnscheduled(t *testing.T) {
	const runs = 20
	eachForm(t, func(t *testing.T, s *site.Site, _ Proof, form Form) {
		violations := 0
		for range runs {
			violation, err := form.Scenario(s).Unscheduled(t.Context())
			require.NoError(t, err)
			if violation != "" {
				violations++
				assert.True(t, form.Broken(), violation)
			}
		}
		t.Logf("violated in %d of %d runs", violations, runs)
	})
}
