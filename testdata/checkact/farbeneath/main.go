// Nothing ever locks the map, and so far from the handler nothing shows that two requests come to it.

package main

import (
	"errors"
	"log"
	"net/http"
)

var booked = map[string]bool{}

func book(name string) error {
	if booked[name] {
		return errors.New("taken")
	}
	booked[name] = true
	return nil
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
	return book(name)
}

func main() {
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if err := step1(r.FormValue("name")); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
		}
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
