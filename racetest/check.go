package racetest

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/racevet/racevet/racetest/internal/sched"
)

const replayVariable = "RACETEST_REPLAY"

// Check explores a scenario, and stops the test unless it holds in every order.
// If the environment variable RACETEST_REPLAY holds a token, it runs only that order, and skips the test if that holds.
func Check(t testing.TB, setup func(*Scenario), options ...Option) {
	t.Helper()
	token := strings.TrimSpace(os.Getenv(replayVariable))
	if token != "" {
		options = append([]Option{Replay(token)}, options...)
	}
	report, err := Explore(t.Context(), setup, options...)
	inOrder, _ := errors.AsType[*sched.OrderError](err)
	switch witness := report.Witness; {
	case report.Failures > 0:
		t.Fatalf("racetest: order %s fails\n\n%s\n%s\n\n%s", witness.Token, witness, witness.Damage, replayCommand(t, witness.Token))
	case inOrder != nil && inOrder.Order.Token != "":
		t.Fatalf("racetest: %v\n%s", err, replayCommand(t, inOrder.Order.Token))
	case err != nil:
		t.Fatalf("racetest: %v", err)
	case token != "":
		t.Skipf("racetest: order %s holds, and %s left out all others\n\n%s", witness.Token, replayVariable, witness)
	default:
		t.Logf("racetest: %v", report)
	}
}

func replayCommand(t testing.TB, token string) string {
	var levels []string
	for name := range strings.SplitSeq(t.Name(), "/") {
		levels = append(levels, "^"+regexp.QuoteMeta(name)+"$")
	}
	pattern := strings.ReplaceAll(strings.Join(levels, "/"), "'", `'\''`)
	return fmt.Sprintf("Replay: %s=%s go test -run '%s'", replayVariable, token, pattern)
}
