// Hit and miss both reach the write.

package ordinaryuse

import (
	"sync"
	"sync/atomic"
)

type tally struct{ hits atomic.Int64 }

var tallies sync.Map

func Hit(path string) {
	v, _ := tallies.LoadOrStore(path, &tally{})
	v.(*tally).hits.Add(1)
}
