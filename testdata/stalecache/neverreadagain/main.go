// The getter comes before the setter, and never after it.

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
		q := new(quote)
		fmt.Fprint(w, q.Text())
		q.SetPrice(len(r.FormValue("price")))
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
