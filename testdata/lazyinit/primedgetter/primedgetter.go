// The getter is lazy, but main calls it before it serves.

package main

import (
	"net/http"
	"sync"
)

type hits struct {
	mu     sync.Mutex
	byPath map[string]int
}

type container struct{ hits *hits }

func (c *container) Hits() *hits {
	if c.hits == nil {
		c.hits = &hits{byPath: map[string]int{}}
	}
	return c.hits
}

func main() {
	c := new(container)
	c.Hits()
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		h := c.Hits()
		h.mu.Lock()
		defer h.mu.Unlock()
		h.byPath[r.URL.Path]++
	})
	_ = http.ListenAndServe(":8080", nil)
}
