// A worker that is over the limit drops its job without a word, and one that fails keeps its slot.

package dropped

import (
	"log"
	"sync/atomic"
)

var running atomic.Int32

func Handle(work func() error) {
	if running.Add(1) > 4 {
		running.Add(-1)
		return
	}
	if err := work(); err != nil {
		log.Print(err)
		return // want `without giving back .*\(orphan\)`
	}
	running.Add(-1)
}
