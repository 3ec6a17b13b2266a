// The fast path is plain, but only one worker takes it.

package main

import (
	"log"
	"net/http"
	"os"
	"sync"
	"time"
)

var (
	mu   sync.Mutex
	conn *os.File
)

func open() *os.File {
	if conn == nil {
		mu.Lock()
		defer mu.Unlock()
		if conn == nil {
			conn, _ = os.Open("data")
		}
	}
	return conn
}

func main() {
	go func() {
		for range time.Tick(time.Minute) {
			log.Print(open().Name())
		}
	}()
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
