// So far from the handler, a test with no lock in sight is no evidence that it has none.

package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
)

type store struct {
	table map[string]int
}

var rates store

func (s *store) get() map[string]int {
	if s.table == nil {
		table := map[string]int{}
		s.table = table
		table["eur"] = os.Getpid()
	}
	return s.table
}

func step1(name string) int {
	if name == "a" {
		return 0
	}
	return step2(name)
}

func step2(name string) int {
	if name == "b" {
		return 0
	}
	return step3(name)
}

func step3(name string) int {
	if name == "c" {
		return 0
	}
	return step4(name)
}

func step4(name string) int {
	if name == "d" {
		return 0
	}
	return step5(name)
}

func step5(name string) int {
	if name == "e" {
		return 0
	}
	return step6(name)
}

func step6(name string) int {
	if name == "f" {
		return 0
	}
	return step7(name)
}

func step7(name string) int {
	if name == "g" {
		return 0
	}
	return rates.get()[name]
}

func main() {
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, step1(r.Host)) })
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
