// The library serves the quote itself, and its set-up is seen to call the setter first.

package served

import (
	"fmt"
	"net/http"
	"strconv"
)

type Quote struct {
	price int
	text  string
}

func (q *Quote) Text() string {
	if q.text == "" {
		q.text = strconv.Itoa(q.price)
	}
	return q.text
}

func (q *Quote) SetPrice(n int) { q.price = n }

func Show(w http.ResponseWriter, r *http.Request) {
	q := new(Quote)
	q.SetPrice(len(r.Host))
	fmt.Fprint(w, q.Text())
}
