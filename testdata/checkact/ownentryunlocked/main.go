// With no lock at all, the delete of a successor is for the race detector.

package main

import (
	"log"
	"net/http"
)

var conns = map[string]string{}

func main() {
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		if conns[r.Host] == r.RemoteAddr {
			delete(conns, r.Host)
		}
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
