// Only one worker uses the table, so nobody comes between its steps.

package main

import (
	"log"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

var table atomic.Pointer[map[string]int]

func rates() map[string]int {
	if known := table.Load(); known != nil {
		return *known
	}
	fresh := map[string]int{}
	table.Store(&fresh)
	text, _ := os.ReadFile("rates")
	fresh["eur"] = len(text)
	return fresh
}

func main() {
	go func() {
		for range time.Tick(time.Minute) {
			log.Print(rates()["eur"])
		}
	}()
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
