// An exported field is a default, which its user may also set.

package exported

import "strconv"

type Quote struct {
	price int
	Label string
	title string
}

func (q *Quote) Text() string {
	if q.Label == "" {
		q.Label = strconv.Itoa(q.price)
	}
	return q.Label
}

func (q *Quote) Title() string {
	if q.title == "" {
		q.title = strconv.Quote(q.Label)
	}
	return q.title
}

func (q *Quote) SetPrice(n int) { q.price = n }
