// The caller resets the cache after the setter.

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

func (q *quote) Forget() { q.text = "" }

func main() {
	q := new(quote)
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		q.SetPrice(len(r.FormValue("price")))
		q.Forget()
		fmt.Fprint(w, q.Text())
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
