// One worker runs what is queued, one job after another.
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
	go work()
	http.HandleFunc("/print", func(http.ResponseWriter, *http.Request) {
		jobs <- func() {
			if printed.Load() < 500 {
				printed.Add(1)
			}
		}
	})
	_ = http.ListenAndServe(":8080", nil)
}
