// A pause is kept by the time since the last run. A copy that is refreshed twice does no harm.

package main

import (
	"errors"
	"log"
	"net/http"
	"time"
)

var rung, refreshed time.Time

func ring() error {
	if time.Since(rung) <= time.Minute {
		return errors.New("too soon")
	}
	if _, err := http.Post("http://bell.invalid", "", nil); err != nil {
		log.Print(err)
	}
	rung = time.Now() // want "limit exceeded"
	return nil
}

func refresh() {
	if time.Since(refreshed) > time.Minute {
		refreshed = time.Now()
	}
}

func main() {
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
		refresh()
		go func() { log.Print(ring()) }()
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
