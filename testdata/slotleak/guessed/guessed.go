// A guess may have lost what keeps the two releases apart.

package guessed

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

type options struct{ a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t bool }

// tangled asks a question that is too costly for the engine, which then guesses.
func (o options) tangled() bool {
	if !o.a && !o.b && !o.c && !o.d && !o.e && !o.f && !o.g && !o.h && !o.i && !o.j {
		return false
	}
	return (o.a && o.k) || (o.b && o.l) || (o.c && o.m) || (o.d && o.n) || (o.e && o.o) ||
		(o.f && o.p) || (o.g && o.q) || (o.h && o.r) || (o.i && o.s) || (o.j && o.t)
}

func Book(ctx context.Context, rdb *redis.Client, o options) error {
	if rdb.Decr(ctx, "left").Val() < 0 {
		rdb.Incr(ctx, "left")
		return errors.New("full")
	}
	err := os.WriteFile("booking", nil, 0o600)
	if err != nil {
		rdb.Incr(ctx, "left")
		if o.tangled() {
			rdb.Incr(ctx, "left")
		}
	}
	return err
}
