// With no lock and no atomic at all, a lost update is for the race detector.

package main

import (
	"log"
	"net/http"
)

var last int

func main() {
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { last = last*2 + len(r.Host) })
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
