// A guess between the read and the write may hide what protects them.

package guessed

import "sync/atomic"

type options struct{ a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t bool }

// tangled asks a question that is too costly for the engine, which then guesses.
func (o options) tangled() bool {
	if !o.a && !o.b && !o.c && !o.d && !o.e && !o.f && !o.g && !o.h && !o.i && !o.j {
		return false
	}
	return (o.a && o.k) || (o.b && o.l) || (o.c && o.m) || (o.d && o.n) || (o.e && o.o) ||
		(o.f && o.p) || (o.g && o.q) || (o.h && o.r) || (o.i && o.s) || (o.j && o.t)
}

var level atomic.Int64

func Raise(o options) {
	before := level.Load()
	if o.tangled() {
		level.Store(before + 1)
	}
}
