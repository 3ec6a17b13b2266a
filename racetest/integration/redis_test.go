package integration

import (
	"context"
	"crypto/rand"
	"errors"
	"testing"
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/go-redsync/redsync/v4/redis/goredis/v9"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/racetest"
)

var (
	obtain  = redis.NewScript(`return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', 60000)`)
	release = redis.NewScript(`if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0`)
)

func TestRedis(t *testing.T) {
	rdb, keys := openRedis(t, 3)
	count, lock, other := keys[0], keys[1], keys[2]
	type work = func(context.Context) error
	actors := func(all ...work) func(*racetest.Scenario) {
		return func(s *racetest.Scenario) {
			s.Must(rdb.Del(s.Context(), keys...).Err())
			s.Must(rdb.Set(s.Context(), count, 0, 0).Err())
			for _, actor := range all {
				s.Go(actor)
			}
		}
	}
	increment := func(ctx context.Context) error {
		n, err := rdb.Get(ctx, count).Int()
		if err != nil {
			return err
		}
		return rdb.Set(ctx, count, n+1, 0).Err()
	}
	setNX := func(ctx context.Context, key, token string) bool {
		return rdb.SetNX(ctx, key, token, time.Minute).Val()
	}
	byScript := func(ctx context.Context, key, token string) bool {
		return obtain.Run(ctx, rdb, []string{key}, token).Err() == nil
	}
	locked := func(try func(context.Context, string, string) bool, key string, body work) work {
		return func(ctx context.Context) error {
			token := rand.Text()
			for !try(ctx, key, token) {
				if time.Sleep(time.Millisecond); ctx.Err() != nil {
					return ctx.Err()
				}
			}
			defer release.Run(ctx, rdb, []string{key}, token)
			return body(ctx)
		}
	}
	tried := func(lost error) work {
		return func(ctx context.Context) error {
			if !setNX(ctx, lock, "mine") && lost != nil {
				return lost
			}
			defer rdb.Del(ctx, lock)
			return increment(ctx)
		}
	}
	watched := func(ctx context.Context) error {
		return rdb.Watch(ctx, func(tx *redis.Tx) error {
			n, _ := tx.Get(ctx, count).Int()
			_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Set(ctx, count, n+1, 0).Err() })
			return err
		}, count)
	}
	rebuild := func(pipelined func(context.Context, func(redis.Pipeliner) error) ([]redis.Cmder, error)) work {
		return func(ctx context.Context) error {
			_, err := pipelined(ctx, func(p redis.Pipeliner) error {
				p.Del(ctx, count)
				return p.IncrBy(ctx, count, 5).Err()
			})
			return err
		}
	}
	// redsync sends each command from a goroutine of its own.
	redsynced := func(ctx context.Context) error {
		mutex := redsync.New(goredis.NewPool(rdb)).NewMutex(lock, redsync.WithExpiry(time.Minute), redsync.WithRetryDelay(time.Millisecond))
		if err := mutex.LockContext(ctx); err != nil {
			return err
		}
		defer func() { _, _ = mutex.UnlockContext(ctx) }()
		return increment(ctx)
	}
	twice := func(w work) func(*racetest.Scenario) { return actors(w, w) }
	safe := locked(setNX, lock, increment)

	for name, test := range map[string]struct {
		setup  func(*racetest.Scenario)
		faults racetest.Fault
		want   string
	}{
		"no lock":                       {twice(increment), 0, "fails"},
		"polled lock":                   {twice(safe), 0, "holds"},
		"three at a polled lock":        {actors(safe, safe, safe), 0, "holds"},
		"lock polled by a script":       {twice(locked(byScript, lock, increment)), 0, "holds"},
		"loser is told that it is busy": {twice(tried(errors.New("busy"))), 0, "holds"},
		"loser goes on":                 {twice(tried(nil)), 0, "fails"},
		"lease runs out":                {twice(safe), racetest.ExpireLease, "fails"},
		"script's lease runs out":       {twice(locked(byScript, lock, increment)), racetest.ExpireLease, "fails"},
		"redsync":                       {twice(redsynced), 0, "holds"},
		"redsync's lease runs out":      {twice(redsynced), racetest.ExpireLease, "fails"},
		"watch":                         {twice(watched), 0, "holds"},
		"pipeline":                      {twice(rebuild(rdb.Pipelined)), 0, "fails"},
		"multi":                         {twice(rebuild(rdb.TxPipelined)), racetest.FailRedis, "holds"},
		"failing pipeline":              {actors(rebuild(rdb.Pipelined)), racetest.FailRedis, "fails"},
		"locks in both orders": {
			actors(locked(setNX, lock, locked(setNX, other, increment)), locked(setNX, other, locked(setNX, lock, increment))), 0,
			`(?s)stuck: deadlock.*waits in vain at SET`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Regexp(t, "^"+test.want, verdict(t, test.setup, racetest.Inject(test.faults), racetest.Timeout(2*time.Second)))
		})
	}

	t.Run("blocking pop", func(t *testing.T) {
		racetest.Check(t, func(s *racetest.Scenario) {
			actors(
				func(ctx context.Context) error { return rdb.BLPop(ctx, time.Minute, other).Err() },
				func(ctx context.Context) error { return rdb.RPush(ctx, other, "job").Err() },
			)(s)
			s.Invariant(func(_ context.Context, order *racetest.Order) error { return order.Answers[0].Err })
		})
	})
	t.Run("a key that was there before never expires", func(t *testing.T) {
		racetest.Check(t, func(s *racetest.Scenario) {
			s.Must(rdb.Set(s.Context(), lock, "theirs", time.Minute).Err())
			s.Go(func(ctx context.Context) error {
				setNX(ctx, lock, "mine")
				byScript(ctx, lock, "mine")
				return rdb.Get(ctx, lock).Err()
			})
			s.Invariant(func(ctx context.Context, _ *racetest.Order) error { return rdb.Get(ctx, lock).Err() })
		}, racetest.Inject(racetest.ExpireLease))
	})
}
