// The method only gives the input its first value.

package firstvalue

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

func (q *Quote) Default() {
	if q.price == 0 {
		q.price = 10
	}
}
