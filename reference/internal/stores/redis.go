package stores

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/reference/internal/explore"
)

// Sharing says who uses a Redis namespace.
type Sharing int

// The kinds of sharing.
const (
	Shared  Sharing = iota // by both actors, so each command is a step
	Private                // by one actor, so commands are only noted
)

// Redis is a client whose keys all get a prefix of their own.
type Redis struct {
	*redis.Client
	hook *redisHook
}

// Redis returns a client on an empty namespace.
func (s *Stores) Redis(ctx context.Context, name string, sharing Sharing) (*Redis, error) {
	options, err := redis.ParseURL(s.redisURL)
	if err != nil {
		return nil, fmt.Errorf("open redis: %w", err)
	}
	hook := &redisHook{plain: redis.NewClient(options), prefix: s.prefix + name + ":", sharing: sharing, used: map[string]bool{}}
	s.undo = append(s.undo, hook.plain.Close)
	if err := hook.plain.Ping(ctx).Err(); err != nil {
		return nil, fmt.Errorf("open redis: %w", err)
	}
	r := &Redis{Client: redis.NewClient(options), hook: hook}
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

type redisHook struct {
	plain   *redis.Client
	prefix  string
	sharing Sharing

	mu   sync.Mutex
	used map[string]bool
}

func (h *redisHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h *redisHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if cmd.Name() == "evalsha" && explore.Scheduled(ctx) {
			// Ask for the source, so that a script is one step whether or not the server has it cached.
			return redis.ErrNoScript
		}
		return h.step(ctx, []redis.Cmder{cmd}, func() error { return next(ctx, cmd) })
	}
}

// ProcessPipelineHook makes one step of a MULTI. A plain pipeline is not atomic, so it is refused.
func (h *redisHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if cmds[0].Name() != "multi" && slices.ContainsFunc(cmds, hasKeys) {
			return fmt.Errorf("plain pipelines: %w", errors.ErrUnsupported)
		}
		return h.step(ctx, cmds, func() error { return next(ctx, cmds) })
	}
}

func (h *redisHook) step(ctx context.Context, cmds []redis.Cmder, send func() error) error {
	if !slices.ContainsFunc(cmds, hasKeys) {
		return send()
	}
	var texts []string
	for _, cmd := range cmds {
		texts = append(texts, describe(cmd))
		h.addPrefix(cmd)
	}
	step := explore.Step{Text: strings.Join(texts, "; ")}
	if args := cmds[0].Args(); args[0] == "set" && args[len(args)-1] == "nx" {
		// A lock is polled, and a poll that loses changes nothing: only the one that wins is a step.
		step.Ready = func(ctx context.Context) (bool, error) {
			held, err := h.plain.Exists(ctx, fmt.Sprint(args[1])).Result()
			return held == 0, err
		}
	}
	if h.sharing == Shared {
		explore.Take(ctx, step)
	} else {
		explore.Note(ctx, step.Text)
	}
	err := send()
	if len(cmds) == 1 {
		explore.Reply(ctx, describeReply(cmds[0], err))
	}
	return err
}

func (h *redisHook) addPrefix(cmd redis.Cmder) {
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
	case "hello", "auth", "select", "client", "ping", "multi", "exec":
		return nil
	case "eval", "evalsha":
		return args[3 : 3+args[2].(int)]
	case "del", "exists":
		return args[1:]
	default:
		return args[1:2]
	}
}

func hasKeys(cmd redis.Cmder) bool { return len(keysOf(cmd)) > 0 }

// describe spells a command. A script goes by the comment on its first line.
func describe(cmd redis.Cmder) string {
	args := cmd.Args()
	if cmd.Name() == "eval" {
		title, _, _ := strings.Cut(fmt.Sprint(args[1]), "\n")
		return "Lua: " + strings.TrimPrefix(title, "-- ")
	}
	return strings.TrimSpace(strings.ToUpper(cmd.Name()) + " " + fmt.Sprintln(args[1:]...))
}

func describeReply(cmd redis.Cmder, err error) string {
	if err != nil {
		return err.Error()
	}
	text := cmd.String()
	return text[strings.LastIndex(text, ": ")+len(": "):]
}
