// Each round sets up a quote of its own.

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
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		for name := range r.Form {
			q := new(quote)
			q.SetPrice(len(name))
			fmt.Fprint(w, q.Text())
		}
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
