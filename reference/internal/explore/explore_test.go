package explore_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/reference/internal/explore"
)

// steps returns an actor that appends its name to trace n times, in capitals unless the step fails.
func steps(name rune, n int, trace *string) func(context.Context) error {
	return func(ctx context.Context) error {
		for range n {
			if explore.Take(ctx, explore.Step{Text: "step", Faults: []explore.Fault{explore.Fail}}) == explore.Fail {
				*trace += string(name - 'A' + 'a')
			} else {
				*trace += string(name)
			}
		}
		return nil
	}
}

func tracing(a, b int, seen map[string]int) explore.Scenario {
	return explore.Scenario{Setup: func(context.Context) (explore.Trial, error) {
		var trace string
		return explore.Trial{A: steps('A', a, &trace), B: steps('B', b, &trace), Check: func(context.Context, explore.Ending) (string, error) {
			seen[trace]++
			return "", nil
		}}, nil
	}}
}

func TestEveryOrderRunsOnce(t *testing.T) {
	for a := range 5 {
		interleavings := 1 // a+b choose b
		for b := range 5 {
			if b > 0 {
				interleavings = interleavings * (a + b) / b
			}
			for faults, want := range []int{interleavings, interleavings * (1 + a + b)} {
				seen := map[string]int{}
				scenario := tracing(a, b, seen)
				scenario.Faults = []explore.Fault{explore.Fail}[:faults]
				report, err := explore.All(t.Context(), scenario)
				require.NoError(t, err)
				assert.Equal(t, want, report.Orders, "%d and %d steps", a, b)
				assert.Len(t, seen, want, "%d and %d steps", a, b)
			}
		}
	}
}

func TestEventIsTriedAtEveryPoint(t *testing.T) {
	var traces []string
	_, err := explore.All(t.Context(), explore.Scenario{Setup: func(context.Context) (explore.Trial, error) {
		var trace string
		return explore.Trial{
			A: steps('A', 2, &trace), B: steps('B', 0, &trace),
			Event: &explore.Event{Do: func(context.Context) error { trace += "E"; return nil }},
			Check: func(context.Context, explore.Ending) (string, error) { traces = append(traces, trace); return "", nil },
		}, nil
	}})
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"AA", "AEA", "EAA"}, traces)
}

func TestUnrepeatableScenarioIsAnError(t *testing.T) {
	runs := 3
	_, err := explore.All(t.Context(), explore.Scenario{Setup: func(ctx context.Context) (explore.Trial, error) {
		runs--
		return tracing(runs, 1, map[string]int{}).Setup(ctx)
	}})
	assert.ErrorContains(t, err, "not repeatable")
}

func TestUnexpectedErrorIsNoViolation(t *testing.T) {
	defect := errors.New("no such table")
	_, err := explore.All(t.Context(), explore.Scenario{Setup: func(ctx context.Context) (explore.Trial, error) {
		trial, err := tracing(1, 1, map[string]int{}).Setup(ctx)
		trial.B = func(context.Context) error { return fmt.Errorf("query: %w", defect) }
		return trial, err
	}})
	assert.ErrorIs(t, err, defect)
}
