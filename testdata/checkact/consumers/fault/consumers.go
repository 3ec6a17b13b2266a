// Several workers run what is queued.
package main

import (
	"net/http"
	"sync/atomic"
)

var (
	jobs    = make(chan func(), 64)
	printed atomic.Int64
)

func work() {
	for job := range jobs {
		job()
	}
}

func main() {
	for i := 0; i < 4; i++ {
		go work()
	}
	http.HandleFunc("/print", func(http.ResponseWriter, *http.Request) {
		jobs <- func() {
			if printed.Load() < 500 {
				printed.Add(1) // want "limit exceeded"
			}
		}
	})
	_ = http.ListenAndServe(":8080", nil)
}
