// The rates live for one request, so no later call finds the failed fill.

package main

import (
	"log"
	"net/http"
	"os"
)

type rates struct{ table map[string]int }

func (r *rates) get() (map[string]int, error) {
	if r.table == nil {
		r.table = map[string]int{}
		text, err := os.ReadFile("rates")
		if err != nil {
			return nil, err
		}
		r.table["eur"] = len(text)
	}
	return r.table, nil
}

func main() {
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		r := new(rates)
		go func() { log.Print(r.get()) }()
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
