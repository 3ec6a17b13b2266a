// Package proofs holds, for each rule, the scenarios that its broken forms fail and its fixed forms pass.
package proofs

import (
	"context"
	"slices"
	"strings"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/stores"
)

// Outcome is what all the orders of a scenario come to.
type Outcome string

// The outcomes. All but Violated keep the invariant in every order.
const (
	Violated Outcome = "violated"
	Refused  Outcome = "error" // in some order, the engine fails one actor
	Waits    Outcome = "wait"  // in some order, the engine blocks one actor
	Holds    Outcome = "holds"
)

// OutcomeOf classifies an exploration.
func OutcomeOf(report racetest.Report) Outcome {
	switch {
	case report.Failures > 0:
		return Violated
	case report.Conflicts > 0:
		return Refused
	case report.Waits > 0:
		return Waits
	default:
		return Holds
	}
}

// Proof is one situation, tried on several forms of a service.
type Proof struct {
	// Name is the rule, or RULE/VARIANT.
	Name      string
	Situation string
	Invariant string
	Forms     []Form
}

// Rule returns the rule that the proof is about.
func (p Proof) Rule() string {
	rule, _, _ := strings.Cut(p.Name, "/")
	return rule
}

// Form is one implementation in a proof's situation.
type Form struct {
	// Name is the package and type, such as broken.Leaky.
	Name     string
	Scenario func(*site.Site) Scenario
	// Except lists the engines that step in with an error or a wait.
	Except map[stores.Engine]Outcome
}

// Broken reports whether the form has the fault.
func (f Form) Broken() bool { return strings.HasPrefix(f.Name, "broken.") }

// Expected returns the outcome that the form has on an engine.
func (f Form) Expected(engine stores.Engine) Outcome {
	if outcome, ok := f.Except[engine]; ok {
		return outcome
	}
	if f.Broken() {
		return Violated
	}
	return Holds
}

// All returns every proof, service by service.
func All() []Proof {
	return slices.Concat(schemaSyncProofs(), registryProofs(), approvalProofs(), signupProofs(), lockProofs(), accountProofs())
}

// reset empties Redis and the named tables, and then runs seed.
func reset(ctx context.Context, s *site.Site, tables []string, seed ...string) error {
	for _, namespace := range []*stores.Redis{s.Shared, s.Primary, s.Standby} {
		if err := namespace.Clear(ctx); err != nil {
			return err
		}
	}
	empty := "DELETE FROM "
	if s.Engine == stores.MySQL {
		// InnoDB locks the gaps around deleted rows until it purges them, at a time of its own choosing.
		empty = "TRUNCATE TABLE "
	}
	var statements []string
	for _, table := range tables {
		statements = append(statements, empty+table)
	}
	if statements = append(statements, seed...); len(statements) == 0 {
		return nil
	}
	return site.Exec(ctx, s.DB, strings.Join(statements, "; "))
}
