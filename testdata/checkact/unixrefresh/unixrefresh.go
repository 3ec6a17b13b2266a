// Two callers both find the copy old by the clock, and both fetch the same.
package unixrefresh

import (
	"os"
	"sync/atomic"
	"time"
)

type Rates struct {
	expires atomic.Int64
	table   atomic.Value
}

func (r *Rates) Table() any {
	if now := time.Now().Unix(); now > r.expires.Load() {
		table, _ := os.ReadFile("rates.csv")
		r.table.Store(table)
		r.expires.Store(now + 60)
	}
	return r.table.Load()
}
