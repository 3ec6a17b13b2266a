// Requests change the lasting quote, and read only one of their own.

package main

import (
	"fmt"
	"log"
	"net/http"
	"strconv"
)

type quote struct {
	price int
	text  string
}

func (q *quote) Text() string {
	if q.text == "" {
		q.text = strconv.Itoa(q.price)
	}
	return q.text
}

func (q *quote) SetPrice(n int) { q.price = n }

func main() {
	shared := new(quote)
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		shared.SetPrice(len(r.Host))
		fmt.Fprint(w, new(quote).Text())
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
