// Next changes its object on every call, so it is no getter, and what it keeps is no cache.

package stepper

import "strconv"

type Quote struct {
	price int
	text  string
	turn  bool
}

func (q *Quote) Next() string {
	q.turn = !q.turn
	if q.text == "" {
		q.text = strconv.Itoa(q.price)
	}
	return q.text
}

func (q *Quote) SetPrice(n int) { q.price = n }
