// The first price is noted for the record, and no getter hands it out.

package notreturned

import "strconv"

type Quote struct {
	price int
	text  string
}

func (q *Quote) Price() int {
	if q.text == "" {
		q.text = strconv.Itoa(q.price)
	}
	return q.price
}

func (q *Quote) SetPrice(n int) { q.price = n }
