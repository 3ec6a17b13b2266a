package raceredis

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/racetest/internal/outcome"
)

// identity is equal for two clients on one database.
func (h *hook) identity() string {
	if client, ok := h.client.(*redis.Client); ok {
		return fmt.Sprint(client.Options().Addr, "/", client.Options().DB)
	}
	return store
}

// read returns a key's content, with a record for each element.
func (h *hook) read(ctx context.Context, key string) ([]outcome.Record, error) {
	kind, err := h.client.Type(ctx, key).Result()
	if err != nil || kind == "none" {
		return nil, err
	}
	var records []outcome.Record
	add := func(fields ...outcome.Field) {
		// An id may stand anywhere in a key's name.
		name := outcome.Field{Name: "key", Value: key, Role: outcome.Reference}
		records = append(records, outcome.Record{Kind: "redis " + kind, Fields: append([]outcome.Field{name}, fields...)})
	}
	field := func(name, value string) outcome.Field { return outcome.Field{Name: name, Value: value} }
	member := func(value string) outcome.Field {
		return outcome.Field{Name: "member", Value: value, Role: outcome.Reference}
	}

	switch kind {
	case "string":
		value, err := h.client.Get(ctx, key).Result()
		add(field("value", value))
		return records, err
	case "hash":
		hash, err := h.client.HGetAll(ctx, key).Result()
		for _, name := range slices.Sorted(maps.Keys(hash)) {
			add(member(name), field("value", name+": "+hash[name]))
		}
		return records, err
	case "list":
		items, err := h.client.LRange(ctx, key, 0, -1).Result()
		for _, item := range items {
			add(member(item))
		}
		return records, err
	case "set":
		members, err := h.client.SMembers(ctx, key).Result()
		for _, value := range slices.Sorted(slices.Values(members)) {
			add(member(value))
		}
		return records, err
	case "zset":
		members, err := h.client.ZRangeWithScores(ctx, key, 0, -1).Result()
		for _, z := range members {
			add(member(text(z.Member)), field("score", strconv.FormatFloat(z.Score, 'f', -1, 64)))
		}
		return records, err
	case "stream":
		entries, err := h.client.XRange(ctx, key, "-", "+").Result()
		for _, entry := range entries {
			add(field("values", fmt.Sprint(entry.Values)))
		}
		return records, err
	}
	return nil, fmt.Errorf("key %s has the type %s, which racetest cannot read", key, kind)
}

func (h *hook) readAll(ctx context.Context, keys []string) (map[string][]outcome.Record, error) {
	content := map[string][]outcome.Record{}
	for _, key := range keys {
		records, err := h.read(ctx, key)
		if err != nil {
			return nil, err
		}
		content[key] = records
	}
	return content, nil
}

func sameRecords(a, b []outcome.Record) bool {
	return slices.EqualFunc(a, b, func(x, y outcome.Record) bool { return x.String() == y.String() })
}
