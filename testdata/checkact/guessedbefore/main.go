// After a guess, an access with no lock in sight is no evidence that it has none.

package main

import (
	"encoding/json"
	"log"
	"net/http"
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

var booked = map[string]bool{}

func main() {
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		var o options
		_ = json.NewDecoder(r.Body).Decode(&o)
		if !o.tangled() {
			return
		}
		if booked[r.Host] {
			http.Error(w, "taken", http.StatusConflict)
			return
		}
		booked[r.Host] = true
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
