package proofs

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/site/sitetest"
	"github.com/racevet/racevet/reference/internal/stores"
	"github.com/racevet/racevet/reference/signup"
	"github.com/racevet/racevet/reference/signup/fixed"
)

const (
	rushClients = 200
	rushUsers   = 160 // so 40 users come twice
	rushPlaces  = 100
	rushRounds  = 20
)

// rush sends all clients at once, with no scheduler. Those without a place retry, all at once
// again, until a whole round is told that the event is full.
func rush(t *testing.T, s *site.Site, build signupForm) ledger {
	service, slots := build(s)
	require.NoError(t, contest{places: rushPlaces, cold: true}.prepare(t.Context(), s, service, slots))

	settled := make([]bool, rushClients)
	for round := 0; ; round++ {
		require.Less(t, round, rushRounds, "the rush does not end")
		replies := make([]error, rushClients)
		gate := make(chan struct{})
		var clients sync.WaitGroup
		for i := range rushClients {
			req := signup.Request{Event: event, User: fmt.Sprint("u", i%rushUsers), Holder: "guest"}
			// The tickets table rejects this, so the second write fails. More clients do so than
			// can be turned away, which makes it certain that some of them hold a slot by then.
			if round == 0 && i%5 < 3 {
				req.Holder = ""
			}
			if !settled[i] {
				clients.Go(func() {
					<-gate
					replies[i] = service.SignUp(t.Context(), req)
				})
			}
		}
		close(gate)
		clients.Wait()

		allFull := true
		for i, err := range replies {
			allFull = allFull && (settled[i] || errors.Is(err, signup.ErrFull))
			settled[i] = err == nil || errors.Is(err, signup.ErrDuplicate)
		}
		if allFull {
			break
		}
	}
	books, err := audit(t.Context(), s, slots, rushPlaces)
	require.NoError(t, err)
	t.Logf("%+v", books)
	return books
}

func TestRush(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		t.Run("fixed.Service", func(t *testing.T) {
			assert.Equal(t, ledger{places: rushPlaces, active: rushPlaces, users: rushPlaces}, rush(t, s, fixedSignup))
		})
		t.Run("broken.Leaky", func(t *testing.T) {
			books := rush(t, s, leakySignup)
			assert.Less(t, books.active, rushPlaces)
			assert.Zero(t, books.free)
		})
		// This one depends on timing, and only a server's round trips make the overlap dependable.
		if s.Engine != stores.SQLite {
			t.Run("broken.Counting", func(t *testing.T) {
				assert.Greater(t, rush(t, s, countingSignup).active, rushPlaces)
			})
		}
	})
}

// hangUp cancels the caller's context just before the rows are written.
type hangUp struct {
	signup.Roster
	cancel context.CancelFunc
}

func (h hangUp) Add(ctx context.Context, id string, req signup.Request) error {
	h.cancel()
	return h.Roster.Add(ctx, id, req)
}

func TestCancelledContextReturnsSlotAndLock(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		service, slots := fixedSignup(s)
		require.NoError(t, contest{places: 1}.prepare(t.Context(), s, service, slots))
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		err := signsUp("u1")(ctx, fixed.New(slots, s.Locks, hangUp{fixed.NewRoster(s.DB), cancel}))
		require.ErrorIs(t, err, context.Canceled)

		assert.Zero(t, s.Shared.Exists(t.Context(), contestedKey).Val())
		assert.NoError(t, signsUp("u1")(t.Context(), service))
	})
}

func TestSlotsSurviveRepeatsAndDataLoss(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, s *site.Site) {
		ctx := t.Context()
		service, slots := fixedSignup(s)
		require.NoError(t, contest{places: 3, before: signsUp("u1"), cold: true}.prepare(ctx, s, service, slots))
		leaves := func(want int, errs ...error) {
			t.Helper()
			free, err := slots.Free(ctx, event)
			require.NoError(t, errors.Join(append(errs, err)...))
			assert.Equal(t, want, free)
		}
		leaves(1, slots.Take(ctx, event, "x"), slots.Take(ctx, event, "x"))
		leaves(2, slots.Release(ctx, event, "x"), slots.Release(ctx, event, "x"))
		leaves(2, slots.Take(ctx, event, "y"), s.Shared.Clear(ctx), slots.Release(ctx, event, "y"))
	})
}
