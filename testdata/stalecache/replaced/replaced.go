// Reset replaces the whole object, and the cache with it.

package replaced

import "strconv"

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

func (q *Quote) Reset(n int) {
	*q = Quote{}
	q.price = n
}
