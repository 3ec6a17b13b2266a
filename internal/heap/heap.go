// Package heap paces the garbage collector, and keeps it within the memory that the process may use.
package heap

import (
	"math"
	"os"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// Garbage may take gcPercent of what is live, and of ballastSize besides. So a small run hardly ever
	// collects, and a large one needs little more than its traces.
	gcPercent   = 50
	ballastSize = 128 << 20
)

// ballast is never touched, and so takes addresses but no memory. It is made only once,
// as a later one could be made of used pages, which the runtime would have to clear.
var ballast []byte

// Tune sets the collector up for the rest of the process. It respects GOGC, GOMEMLIMIT, a container's limit and ulimit.
var Tune = sync.OnceFunc(func() {
	limit, _ := memlimit.Set() // It fails where there are no cgroups, and then gives the limit as it was.
	addresses, limited := addressesLeft()
	if limited {
		debug.SetMemoryLimit(min(limit, addresses))
	}
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(gcPercent)
	if limited {
		return
	}
	ballast = make([]byte, ballastSize)
	if size := int64(len(ballast)); limit < math.MaxInt64-size {
		debug.SetMemoryLimit(limit + size) // The runtime counts the ballast, and the system does not.
	}
})
