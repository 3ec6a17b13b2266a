// Package raceredis makes steps of the commands of a go-redis client, for package racetest.
//
// A command, a script and a MULTI are one step each. A plain pipeline is not atomic, so each of its commands is one.
package raceredis

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/racetest/internal/outcome"
	"github.com/racevet/racevet/racetest/internal/sched"
)

// Hook makes the client's commands steps, and returns the client. Outside an actor it stays an ordinary client.
func Hook[C redis.UniversalClient](client C) C {
	client.AddHook(&hook{client: client, store: sched.Store{Name: "Redis"}})
	return client
}

type hook struct {
	client redis.UniversalClient
	store  sched.Store
}

func (h *hook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (h *hook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		return h.step(ctx, []redis.Cmder{cmd}, func(ctx context.Context) error { return next(ctx, cmd) })
	}
}

func (h *hook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if len(cmds) == 0 || cmds[0].Name() == "multi" || h.caller(ctx, cmds) == nil {
			return h.step(ctx, cmds, func(ctx context.Context) error { return next(ctx, cmds) })
		}
		var first error
		for one := range slices.Chunk(cmds, 1) {
			if err := h.step(ctx, one, func(ctx context.Context) error { return next(ctx, one) }); first == nil {
				first = err
			}
		}
		return first
	}
}

func (h *hook) caller(ctx context.Context, cmds []redis.Cmder) *sched.Caller {
	if !slices.ContainsFunc(cmds, func(cmd redis.Cmder) bool { return !housekeeping[cmd.Name()] }) {
		return nil
	}
	return sched.Find(ctx, &h.store)
}

func (h *hook) step(ctx context.Context, cmds []redis.Cmder, send func(context.Context) error) error {
	caller := h.caller(ctx, cmds)
	if caller == nil || h.lacksScript(caller, cmds) {
		return send(ctx)
	}
	commands := parseAll(cmds)
	turn, err := caller.Take(h.describe(commands))
	if err == nil {
		// The context that is sent on is no actor's, so that a client that is hooked twice takes one step.
		err = h.perform(caller, turn, commands, func() error { return send(sched.Bypass(ctx)) })
	}
	if _, replied := errors.AsType[redis.Error](err); err != nil && !replied {
		for _, cmd := range cmds {
			cmd.SetErr(err)
		}
	}
	return err
}

// lacksScript reports whether the command is an EVALSHA that will only be told to send the source.
// That is no step, or the first order would have one more than the others.
func (h *hook) lacksScript(caller *sched.Caller, cmds []redis.Cmder) bool {
	if len(cmds) != 1 || !strings.HasPrefix(cmds[0].Name(), "evalsha") || len(cmds[0].Args()) < 2 {
		return false
	}
	cached, err := h.client.ScriptExists(caller.Context(), text(cmds[0].Args()[1])).Result()
	return err == nil && !cached[0]
}

func (h *hook) describe(commands []command) sched.Step {
	first := commands[0]
	step := sched.Step{Verb: first.verb(), Target: strings.Join(first.keys, " ")}
	var texts []string
	for _, c := range commands {
		texts = append(texts, c.String())
		step.Access.Add(c.access())
		if c.writes() {
			step.Faults = sched.FailRedis
		}
	}
	step.Text = strings.Join(texts, "; ")
	present := func(ctx context.Context) (bool, error) {
		n, err := h.client.Exists(ctx, first.keys...).Result()
		return n > 0, err
	}
	switch {
	case first.claims():
		step.Free = func(ctx context.Context) (bool, error) {
			held, err := present(ctx)
			return !held, err
		}
	case first.blocks():
		step.Ready = present
	case !first.isScript():
		step.Target = step.Text
	}
	return step
}

func (h *hook) perform(caller *sched.Caller, turn *sched.Turn, commands []command, send func() error) error {
	if turn.Fault != 0 {
		turn.Done(sched.ErrInjected.Error(), sched.Unchanged)
		return sched.ErrInjected
	}
	first := commands[0]
	before, err := h.prepare(caller, commands)
	if err != nil {
		turn.Done("", sched.Unchanged)
		return err
	}
	err = send()

	reply, effect := "", sched.Unchanged
	if slices.ContainsFunc(commands, command.writes) {
		effect = sched.Changed
	}
	if len(commands) == 1 {
		reply = first.reply(err)
	} else if err != nil {
		reply = err.Error()
	}
	declined := slices.Contains([]string{"nil", "0", "false"}, reply)
	switch {
	case first.claims() && declined:
		effect = sched.Lost
	case first.isScript() && declined:
		// Only its keys show whether a script has done anything.
		if after, err := h.readAll(caller.Context(), first.keys); err == nil && maps.EqualFunc(before, after, sameRecords) {
			effect = sched.Lost
		}
	}
	for _, key := range first.keys {
		created := (first.claims() && err == nil) || (first.isScript() && len(before[key]) == 0)
		if created && effect == sched.Changed {
			caller.Lease(h.lease(key))
		}
	}
	turn.Done(reply, effect)
	return err
}

// prepare has the written keys compared, and returns the content of a script's keys.
func (h *hook) prepare(caller *sched.Caller, commands []command) (map[string][]outcome.Record, error) {
	for _, c := range commands {
		for _, key := range c.written() {
			read := func(ctx context.Context) ([]outcome.Record, error) { return h.read(ctx, key) }
			if err := caller.Watch(h.identity()+" "+key, read); err != nil {
				return nil, err
			}
		}
	}
	if !commands[0].isScript() {
		return nil, nil
	}
	before, err := h.readAll(caller.Context(), commands[0].keys)
	if err != nil {
		return nil, caller.Refuse(err)
	}
	return before, nil
}

func (h *hook) lease(key string) sched.Lease {
	return sched.Lease{
		Key: key,
		Alive: func(ctx context.Context) (bool, error) {
			left, err := h.client.PTTL(ctx, key).Result()
			return left > 0, err
		},
		Expire: func(ctx context.Context) error { return h.client.Del(ctx, key).Err() },
	}
}
