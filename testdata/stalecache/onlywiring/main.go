// Another setter resets the cache, but only set-up calls this one.

package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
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

func (q *quote) Raise() { q.price, q.text = q.price+1, "" }

func main() {
	q := new(quote)
	q.SetPrice(len(os.Args))
	http.HandleFunc("/raise", func(http.ResponseWriter, *http.Request) { q.Raise() })
	http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, q.Text()) })
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
