// Two counters of one type are each given back once.
package main

import (
	"errors"
	"net/http"
	"sync/atomic"
)

type limiter struct{ n atomic.Int32 }

func (l *limiter) leave() { l.n.Add(-1) }

var byTenant, overall = new(limiter), new(limiter)

func upload(r *http.Request) error {
	if byTenant.n.Add(1) > 4 {
		byTenant.leave()
		return errors.New("busy")
	}
	defer byTenant.leave()
	enter()
	defer overall.leave()
	return r.ParseForm()
}

func enter() { overall.n.Add(1) }

func main() {
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { _ = upload(r) })
	_ = http.ListenAndServe(":8080", nil)
}
