// The quota belongs to one request.

package requestlocal

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
)

type quota struct {
	mu   sync.Mutex
	left int
}

func (q *quota) spent() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.left == 0
}

func (q *quota) use() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.left--
}

func Echo(w http.ResponseWriter, r *http.Request) {
	q := &quota{left: 3}
	for _, word := range strings.Fields(r.FormValue("text")) {
		if q.spent() {
			return
		}
		q.use()
		fmt.Fprintln(w, word)
	}
}
