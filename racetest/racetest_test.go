package racetest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/racetest"
)

// counter hands out numbers, with a step between its read and its write.
type counter struct{ n atomic.Int64 }

func (c *counter) next(ctx context.Context) (any, error) {
	n := c.n.Load() + 1
	racetest.Step(ctx, "store")
	c.n.Store(n)
	return n, nil
}

type actor = func(context.Context) (any, error)

// twice makes a scenario of two equal actors, around a fresh counter.
func twice(build func(*counter) actor) func(*racetest.Scenario) {
	return func(s *racetest.Scenario) {
		act := build(&counter{})
		s.Ask(act)
		s.Ask(act)
	}
}

func racy(c *counter) actor { return c.next }

func TestRaceIsFoundHoweverTheWorkIsReached(t *testing.T) {
	for name, build := range map[string]func(*counter) actor{
		"directly": racy,
		"with a dropped context": func(c *counter) actor {
			return func(context.Context) (any, error) { return c.next(context.Background()) }
		},
		"in a goroutine": func(c *counter) actor {
			return func(context.Context) (n any, err error) {
				var work sync.WaitGroup
				work.Go(func() { n, err = c.next(context.Background()) })
				work.Wait()
				return n, err
			}
		},
		"in a goroutine whose parent has ended": func(c *counter) actor {
			return func(context.Context) (any, error) {
				result := make(chan any)
				go func() {
					go func() {
						n, _ := c.next(context.Background())
						result <- n
					}()
				}()
				return <-result, nil
			}
		},
		"after a sleep and a timer": func(c *counter) actor {
			return func(ctx context.Context) (any, error) {
				time.Sleep(3 * time.Millisecond)
				<-time.After(3 * time.Millisecond)
				return c.next(ctx)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report, err := racetest.Explore(t.Context(), twice(build))
			require.NoError(t, err)
			require.NotNil(t, report.Witness)
			assert.Equal(t, []racetest.Answer{{Text: "1"}, {Text: "1"}}, report.Witness.Answers)

			again, err := racetest.Explore(t.Context(), twice(build), racetest.Replay(report.Witness.Token))
			require.NoError(t, err)
			assert.Equal(t, report.Witness, again.Witness)
		})
	}
}

func TestLocksInMemoryProtect(t *testing.T) {
	for name, newLock := range map[string]func() (lock, unlock func()){
		"mutex": func() (func(), func()) {
			var mu sync.Mutex
			return mu.Lock, mu.Unlock
		},
		"channel": func() (func(), func()) {
			slot := make(chan struct{}, 1)
			return func() { slot <- struct{}{} }, func() { <-slot }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			firsts := map[string]bool{}
			racetest.Check(t, func(s *racetest.Scenario) {
				lock, unlock := newLock()
				twice(func(c *counter) actor {
					return func(ctx context.Context) (any, error) {
						lock()
						defer unlock()
						return c.next(ctx)
					}
				})(s)
				s.Invariant(func(_ context.Context, order *racetest.Order) error {
					firsts[order.Answers[0].Text+order.Answers[1].Text] = true
					return nil
				})
			})
			assert.Equal(t, map[string]bool{"12": true, "21": true}, firsts)
		})
	}
}

func TestWorkerThatIsHandedTheContextIsScheduled(t *testing.T) {
	report, err := racetest.Explore(t.Context(), func(s *racetest.Scenario) {
		c, jobs := &counter{}, make(chan func())
		for range 2 {
			go func() {
				for {
					select {
					case job := <-jobs:
						job()
					case <-s.Context().Done():
						return
					}
				}
			}()
		}
		for range 2 {
			s.Ask(func(ctx context.Context) (any, error) {
				result := make(chan any)
				jobs <- func() {
					n, _ := c.next(ctx)
					result <- n
				}
				return <-result, nil
			})
		}
	})
	require.NoError(t, err)
	assert.Equal(t, 1, report.Failures)
}

func TestWorkThatOutlivesItsActorIsScheduled(t *testing.T) {
	report, err := racetest.Explore(t.Context(), func(s *racetest.Scenario) {
		c := &counter{}
		s.Go(func(context.Context) error {
			for range 2 {
				go func() { _, _ = c.next(context.Background()) }()
			}
			return nil
		})
		s.Invariant(func(context.Context, *racetest.Order) error { return fmt.Errorf("stored %t", c.n.Load() > 0) })
	}, racetest.KeepGoing())
	require.NoError(t, err)
	assert.Equal(t, 2, report.Orders)
	assert.Equal(t, "stored true", report.Witness.Damage)
}

func TestEveryInterleavingIsSeen(t *testing.T) {
	for _, test := range []struct {
		steps  []int
		faults racetest.Fault
		want   int
	}{
		{[]int{3}, racetest.FailWrites, 4},
		{[]int{3, 2}, 0, 10},
		{[]int{2, 2}, racetest.FailCall, 6 * 5},
		{[]int{2, 1, 1}, 0, 12},
	} {
		seen := map[string]bool{}
		racetest.Check(t, func(s *racetest.Scenario) {
			trace := ""
			for i, steps := range test.steps {
				s.Go(func(ctx context.Context) error {
					for range steps {
						err := racetest.Call(ctx, "call")
						trace += fmt.Sprintln(i, err)
					}
					return nil
				})
			}
			s.Invariant(func(context.Context, *racetest.Order) error { seen[trace] = true; return nil })
		}, racetest.Inject(test.faults))
		assert.Len(t, seen, test.want, "%+v", test)
	}
}

func TestNoVerdict(t *testing.T) {
	do := func(actors ...func(context.Context)) func(*racetest.Scenario) {
		return func(s *racetest.Scenario) {
			for _, act := range actors {
				s.Go(func(ctx context.Context) error { act(ctx); return nil })
			}
		}
	}
	step := func(ctx context.Context) { racetest.Step(ctx) }
	for name, test := range map[string]struct {
		setup func(*racetest.Scenario)
		is    error
		says  string
	}{
		"panic": {do(step, func(context.Context) { panic("boom") }), racetest.ErrPanic, `(?s)panic in B: boom.*racetest_test.go`},
		"hang":  {do(func(context.Context) { select {} }), racetest.ErrStuck, `A is at racetest_test.go:\d+, in select`},
		"sleep": {do(func(context.Context) { time.Sleep(time.Hour) }), racetest.ErrStuck,
			`(?s)an actor hangs.*A is at racetest_test.go:\d+, in sleep`},
		"loop": {do(func(ctx context.Context) {
			for ctx.Err() == nil {
				racetest.Step(ctx)
			}
		}), racetest.ErrStuck, "may be looping"},
		"deadlock": {func(s *racetest.Scenario) {
			both := func(first, second *sync.Mutex) func(context.Context) {
				return func(ctx context.Context) {
					first.Lock()
					defer first.Unlock()
					racetest.Step(ctx)
					second.Lock()
					defer second.Unlock()
				}
			}
			var x, y sync.Mutex
			do(both(&x, &y), both(&y, &x))(s)
		}, racetest.ErrStuck, `(?s)deadlock.*A is at racetest_test.go:\d+, in sync.Mutex.Lock`},
		"state that is not reset": {func() func(*racetest.Scenario) {
			c := &counter{}
			return func(s *racetest.Scenario) {
				s.Ask(func(ctx context.Context) (any, error) {
					n, err := c.next(ctx)
					return map[string]any{"count": n}, err
				})
			}
		}(), racetest.ErrNotDeterministic, "must reset"},
		"steps that vary": {func() func(*racetest.Scenario) {
			var runs atomic.Int64
			return do(step, func(ctx context.Context) {
				for range runs.Add(1)%3 + 1 {
					racetest.Step(ctx)
				}
			})
		}(), racetest.ErrNotDeterministic, "same steps"},
		"map order": {do(step, func(ctx context.Context) {
			for key := range map[string]bool{"a": true, "b": true, "c": true, "d": true, "e": true, "f": true, "g": true, "h": true} {
				racetest.Step(ctx, key)
			}
		}), racetest.ErrNotDeterministic, "traded places"},
		"worker of an earlier order": {func() func(*racetest.Scenario) {
			jobs := make(chan chan struct{})
			t.Cleanup(func() { close(jobs) })
			startWorker := sync.OnceFunc(func() {
				go func() {
					for done := range jobs {
						racetest.Step(context.Background())
						close(done)
					}
				}()
			})
			return do(func(context.Context) {
				startWorker()
				done := make(chan struct{})
				jobs <- done
				<-done
			})
		}(), racetest.ErrUnscheduled, "after its order had ended"},
		"no step": {do(func(context.Context) {}), racetest.ErrNothingTested, "no actor took a step"},
		"no success": {func(s *racetest.Scenario) {
			do(step)(s)
			s.Request(http.NotFoundHandler(), httptest.NewRequest("GET", "/", nil))
		}, racetest.ErrNothingTested, "B fails in every order: 404"},
		"no actor":          {do(), nil, "added 0 actors"},
		"too many actors":   {do(step, step, step, step), nil, "added 4 actors"},
		"set-up that fails": {func(s *racetest.Scenario) { s.Must(io.EOF) }, io.EOF, "set-up: EOF"},
		"set-up that hangs": {func(s *racetest.Scenario) { <-s.Context().Done() }, racetest.ErrStuck, "the set-up has not returned"},
		"invariant that panics": {func(s *racetest.Scenario) {
			do(step)(s)
			s.Invariant(func(context.Context, *racetest.Order) error { panic("boom") })
		}, racetest.ErrPanic, "panic in the invariant"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := racetest.Explore(t.Context(), test.setup, racetest.Timeout(time.Second))
			require.Error(t, err)
			assert.True(t, test.is == nil || errors.Is(err, test.is), "%v", err)
			assert.Regexp(t, test.says, err.Error())
		})
	}
}

func TestLongTimerIsWaitedFor(t *testing.T) {
	t.Parallel()
	report, err := racetest.Explore(t.Context(), func(s *racetest.Scenario) {
		c := &counter{}
		s.Ask(c.next)
		s.Ask(func(ctx context.Context) (any, error) {
			<-time.After(400 * time.Millisecond)
			return c.next(ctx)
		})
		s.Invariant(func(context.Context, *racetest.Order) error { return map[int64]error{1: io.EOF}[c.n.Load()] })
	})
	require.NoError(t, err)
	assert.Equal(t, 1, report.Failures)
}

// recorder stands in for a test, to see how Check ends it.
type recorder struct {
	testing.TB
	failure, skip string
}

func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }
func (r *recorder) Skipf(format string, args ...any)  { r.skip = fmt.Sprintf(format, args...) }

func TestCheck(t *testing.T) {
	check := func(setup func(*racetest.Scenario), options ...racetest.Option) recorder {
		r := recorder{TB: t}
		racetest.Check(&r, setup, options...)
		return r
	}
	failure := check(twice(racy)).failure
	assert.Regexp(t, `\| store \[racetest_test.go:\d+\]`, failure)
	assert.Contains(t, failure, "This order: A answers 1; B answers 1")
	assert.Contains(t, failure, "Replay: RACETEST_REPLAY=BA go test -run '^TestCheck$'")

	harmless := twice(func(*counter) actor {
		return func(ctx context.Context) (any, error) { racetest.Step(ctx); return nil, nil }
	})
	assert.Contains(t, check(harmless, racetest.MaxOrders(5)).failure, "not proved: the bound was hit")
	assert.Empty(t, check(harmless, racetest.MaxOrders(7)).failure)

	t.Setenv("RACETEST_REPLAY", "BA")
	assert.Equal(t, failure, check(twice(racy)).failure)
	t.Setenv("RACETEST_REPLAY", "aAbB")
	assert.Contains(t, check(twice(racy)).skip, "left out all others")
	t.Setenv("RACETEST_REPLAY", "AA")
	assert.Contains(t, check(twice(racy)).failure, "next move must be one of [B]")
}

func TestRequestKeepsItsBodyAndValues(t *testing.T) {
	type userKey struct{}
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		racetest.Step(r.Context())
		body, _ := io.ReadAll(r.Body)
		_, _ = fmt.Fprint(w, r.Context().Value(userKey{}), " sent ", string(body))
	})
	report, err := racetest.Explore(t.Context(), func(s *racetest.Scenario) {
		ctx := context.WithValue(t.Context(), userKey{}, "ann")
		s.Request(handler, httptest.NewRequestWithContext(ctx, "POST", "/", strings.NewReader("\x1b[2Jhello")))
	}, racetest.Replay("A"))
	require.NoError(t, err)
	assert.Equal(t, "200 OK ann sent \x1b[2Jhello", report.Witness.Answers[0].Text)
	assert.Contains(t, report.Witness.String(), `ann sent \x1b[2Jhello`)
}
