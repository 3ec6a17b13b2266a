package racetest_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/racevet/racevet/racetest"
)

// With no invariant, an order fails if no serial order has its outcome: here, both callers are given the number 1.
func ExampleExplore() {
	report, err := racetest.Explore(context.Background(), func(s *racetest.Scenario) {
		var last atomic.Int64
		nextNumber := func(ctx context.Context) (any, error) {
			number := last.Load() + 1
			racetest.Step(ctx, "store the number")
			last.Store(number)
			return number, nil
		}
		s.Ask(nextNumber)
		s.Ask(nextNumber)
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Witness.Damage)
	// Output:
	// No serial order has this outcome.
	//
	//   This order: A answers 1; B answers 1
	//   A, then B: A answers 1; B answers 2
	//   B, then A: A answers 2; B answers 1
}

// One actor is enough to find what a failure leaves half done.
func ExampleInject() {
	report, err := racetest.Explore(context.Background(), func(s *racetest.Scenario) {
		free := 1
		s.Go(func(ctx context.Context) error {
			free--
			return racetest.Call(ctx, "charge the card")
		})
		s.Invariant(func(_ context.Context, order *racetest.Order) error {
			if free+order.Succeeded() != 1 {
				return errors.New("the place is neither sold nor free")
			}
			return nil
		})
	}, racetest.Inject(racetest.FailWrites))
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Witness.Token, report.Witness.Damage)
	// Output: Af the place is neither sold nor free
}
