// The locks are in a chain that is built backward, in what a Once makes, in a map of channels, and in a library.

package main

import (
	"database/sql"
	"net/http"
	"sync"

	"github.com/gogf/gf/v2/os/gmlock"
)

var db *sql.DB

func book(table string) {
	var n int
	if db.QueryRow("SELECT count(*) FROM "+table).Scan(&n) == nil && n < 3 {
		db.Exec("INSERT INTO " + table + " (at) VALUES (now())") // want `berths`
	}
}

type job func()

func chain(j job, wrappers ...func(job) job) job {
	for i := len(wrappers) - 1; i >= 0; i-- {
		j = wrappers[i](j)
	}
	return j
}

func alone(next job) job {
	var mu sync.Mutex
	return func() {
		mu.Lock()
		defer mu.Unlock()
		next()
	}
}

func plain(next job) job { return func() { next() } }

type desk struct{ mu sync.Mutex }

func (d *desk) book() {
	d.mu.Lock()
	defer d.mu.Unlock()
	book("desks")
}

var (
	turnsMu sync.Mutex
	turns   = map[string]chan struct{}{}
)

func takeTurn(name string) (end func()) {
	turnsMu.Lock()
	turn, ok := turns[name]
	if !ok {
		turn = make(chan struct{}, 1)
		turns[name] = turn
	}
	turnsMu.Unlock()
	turn <- struct{}{}
	return func() { <-turn }
}

func main() {
	db, _ = sql.Open("postgres", "")
	seats, theDesk := chain(func() { book("seats") }, plain, alone), sync.OnceValue(func() *desk { return &desk{} })
	http.HandleFunc("/seats", func(http.ResponseWriter, *http.Request) { seats() })
	http.HandleFunc("/desks", func(http.ResponseWriter, *http.Request) { theDesk().book() })
	http.HandleFunc("/lanes", func(http.ResponseWriter, *http.Request) {
		gmlock.Lock("lanes")
		defer gmlock.Unlock("lanes")
		book("lanes")
	})
	http.HandleFunc("/rooms", func(http.ResponseWriter, *http.Request) {
		defer takeTurn("rooms")()
		book("rooms")
	})
	http.HandleFunc("/berths", func(http.ResponseWriter, *http.Request) { book("berths") })
	http.ListenAndServe(":80", nil)
}
