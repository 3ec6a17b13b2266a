package stores

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/racetest/raceredis"
)

// Sharing says who uses a Redis namespace.
type Sharing int

// The kinds of sharing.
const (
	Shared  Sharing = iota // by both actors, so each command is a step
	Private                // by one actor, so commands are no steps
)

// Redis is a client whose keys all get a prefix of their own.
type Redis struct {
	*redis.Client
	hook *prefixHook
}

// Redis returns a client on an empty namespace.
func (s *Stores) Redis(ctx context.Context, name string, sharing Sharing) (*Redis, error) {
	options, err := redis.ParseURL(s.redisURL)
	if err != nil {
		return nil, fmt.Errorf("open redis: %w", err)
	}
	hook := &prefixHook{plain: redis.NewClient(options), prefix: s.prefix + name + ":", used: map[string]bool{}}
	s.undo = append(s.undo, hook.plain.Close)
	if err := hook.plain.Ping(ctx).Err(); err != nil {
		return nil, fmt.Errorf("open redis: %w", err)
	}
	r := &Redis{Client: redis.NewClient(options), hook: hook}
	if sharing == Shared {
		raceredis.Hook(r.Client)
	}
	r.AddHook(hook)
	s.undo = append(s.undo, r.Close, func() error { return r.Clear(context.WithoutCancel(ctx)) })
	return r, nil
}

// Clear deletes every key of the namespace.
func (r *Redis) Clear(ctx context.Context) error {
	r.hook.mu.Lock()
	keys := slices.Collect(maps.Keys(r.hook.used))
	r.hook.mu.Unlock()
	if len(keys) == 0 {
		return nil
	}
	return r.hook.plain.Del(ctx, keys...).Err()
}

type prefixHook struct {
	plain  *redis.Client
	prefix string

	mu   sync.Mutex
	used map[string]bool
}

func (h *prefixHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h *prefixHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		h.addPrefix(cmd)
		return next(ctx, cmd)
	}
}

func (h *prefixHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		for _, cmd := range cmds {
			h.addPrefix(cmd)
		}
		return next(ctx, cmds)
	}
}

func (h *prefixHook) addPrefix(cmd redis.Cmder) {
	h.mu.Lock()
	defer h.mu.Unlock()
	keys := keysOf(cmd)
	for i := range keys {
		key := h.prefix + fmt.Sprint(keys[i])
		keys[i], h.used[key] = key, true
	}
}

// keysOf returns the part of the arguments that holds keys, for the commands that the services and the handshake use.
func keysOf(cmd redis.Cmder) []any {
	args := cmd.Args()
	switch cmd.Name() {
	case "hello", "auth", "select", "client", "ping", "script", "multi", "exec":
		return nil
	case "eval", "evalsha":
		return args[3 : 3+args[2].(int)]
	case "del", "exists":
		return args[1:]
	default:
		return args[1:2]
	}
}
