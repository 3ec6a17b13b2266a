// The table starts with usable defaults, which the file only adds to.

package prefilled

import (
	"os"
	"sync"
)

type Rates struct {
	mu    sync.Mutex
	table map[string]int
}

func (r *Rates) Get() (map[string]int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.table == nil {
		r.table = map[string]int{"usd": 1}
		text, err := os.ReadFile("rates")
		if err != nil {
			return nil, err
		}
		r.table["eur"] = len(text)
	}
	return r.table, nil
}
