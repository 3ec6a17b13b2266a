// Only the type's own method calls the setter, and that resets the cache.

package ownhelper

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

func (q *Quote) setPrice(n int) { q.price = n }

func (q *Quote) SetPrice(n int) {
	q.setPrice(n)
	q.text = ""
}
