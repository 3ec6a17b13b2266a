// Set-up always makes the mutex, so no request finds it missing.

package main

import (
	"log"
	"net/http"
	"sync"
)

var lock *sync.Mutex

func get() *sync.Mutex {
	if lock == nil {
		lock = new(sync.Mutex)
	}
	return lock
}

func main() {
	get()
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
		mu := get()
		mu.Lock()
		defer mu.Unlock()
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
