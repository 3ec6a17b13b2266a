// The setter moves the revision that the getter compares, which resets the cache.

package revision

import "strconv"

type Quote struct {
	price           int
	text            string
	revision, built int
}

func (q *Quote) Text() string {
	if q.text == "" || q.built != q.revision {
		q.text = strconv.Itoa(q.price)
	}
	return q.text
}

func (q *Quote) SetPrice(n int) {
	q.price = n
	q.revision++
}
