// So far from the handler, a read with no lock in sight is no evidence that it has none.

package main

import (
	"log"
	"net/http"
	"os"
	"sync"
)

var (
	mu    sync.Mutex
	file  *os.File
	table map[string]int
)

func open(name string) error {
	if file == nil {
		mu.Lock()
		defer mu.Unlock()
		if file == nil {
			file, _ = os.Open("data")
		}
	}
	log.Print(rates()[name])
	return nil
}

func rates() map[string]int {
	if table == nil {
		table = map[string]int{}
		table["eur"] = os.Getpid()
	}
	return table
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
	return open(name)
}

func main() {
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if err := step1(r.FormValue("name")); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
		}
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
