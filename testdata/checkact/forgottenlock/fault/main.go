// Far from the handler, book lacks the lock that the other users of the map take.

package main

import (
	"errors"
	"log"
	"net/http"
	"sync"
)

type desk struct {
	mu     sync.Mutex
	booked map[string]bool
}

var rooms = &desk{booked: map[string]bool{}}

func (d *desk) book(name string) error {
	if d.booked[name] {
		return errors.New("taken")
	}
	d.booked[name] = true // want "used twice"
	return nil
}

func (d *desk) free(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.booked, name)
}

func step1(name string) error {
	if name == "a" {
		return nil
	}
	return step2(name)
}

func step2(name string) error {
	if name == "b" {
		return nil
	}
	return step3(name)
}

func step3(name string) error {
	if name == "c" {
		return nil
	}
	return step4(name)
}

func step4(name string) error {
	if name == "d" {
		return nil
	}
	return step5(name)
}

func step5(name string) error {
	if name == "e" {
		return nil
	}
	return step6(name)
}

func step6(name string) error {
	if name == "f" {
		return nil
	}
	return rooms.book(name)
}

func main() {
	http.HandleFunc("/book", func(w http.ResponseWriter, r *http.Request) {
		if err := step1(r.FormValue("room")); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
		}
	})
	http.HandleFunc("/free", func(w http.ResponseWriter, r *http.Request) { rooms.free(r.FormValue("room")) })
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
