// Package heap paces the garbage collector, and keeps it within the memory that the process may use.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Garbage may take leastRoom, or leastPercent of what is live if that is more. So a small run hardly ever
// collects, and a large one needs little more than its traces.
const (
	leastRoom    = 112 << 20
	leastPercent = 35
)

// Tune sets the collector up for the rest of the process. It respects GOGC, GOMEMLIMIT, a container's limit and ulimit.
var Tune = sync.OnceFunc(func() {
	limit, _ := memlimit.Set() // It fails where there are no cgroups, and then gives the limit as it was.
	if addresses, limited := addressesLeft(); limited {
		debug.SetMemoryLimit(min(limit, addresses))
	}
	if os.Getenv("GOGC") == "" {
		pace()
	}
})

// pace sets the room for garbage, now and after each collection.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { pace() }, struct{}{})
}

// percentFor is the GOGC for a live heap of some size.
func percentFor(live uint64) int {
	const smallestHeap = 4 << 20 // The runtime takes any heap for at least this large.
	return max(leastPercent, int(100*leastRoom/max(live, smallestHeap)))
}
