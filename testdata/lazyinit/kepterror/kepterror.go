// The error of the fill is kept beside the value, for later callers to ask.

package kepterror

import (
	"os"
	"sync"
)

type Rates struct {
	mu    sync.Mutex
	table map[string]int
	Err   error
}

func (r *Rates) Get() (map[string]int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.table == nil {
		r.table = map[string]int{}
		text, err := os.ReadFile("rates")
		if err != nil {
			r.Err = err
			return nil, err
		}
		r.table["eur"] = len(text)
	}
	return r.table, nil
}
