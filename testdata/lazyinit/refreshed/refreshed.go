// A caller can ask for a fresh table, so a failed fill does not stay for good.

package refreshed

import (
	"os"
	"sync"
)

type Rates struct {
	mu    sync.Mutex
	table map[string]int
}

func (r *Rates) Get(refresh bool) (map[string]int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.table == nil || refresh {
		r.table = map[string]int{}
		text, err := os.ReadFile("rates")
		if err != nil {
			return nil, err
		}
		r.table["eur"] = len(text)
	}
	return r.table, nil
}
