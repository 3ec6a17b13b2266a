// The write takes back, after a failure, what the check had let in.

package rollback

import (
	"os"
	"sync/atomic"
)

type Quota struct{ used atomic.Int64 }

func (q *Quota) Store(name string) error {
	before := q.used.Load()
	if err := os.WriteFile(name, nil, 0o600); err != nil {
		q.used.Store(before - 1)
		return err
	}
	return nil
}
