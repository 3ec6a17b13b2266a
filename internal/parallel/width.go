package parallel

import (
	"runtime"
	"runtime/metrics"
)

// roomPerWorker is the memory that one more item is taken to need while it runs: about that of a large trace.
const roomPerWorker = 128 << 20

// width says how many items may run at once now: one for each processor, and fewer near the memory limit.
func width() int {
	samples := []metrics.Sample{{Name: "/gc/gomemlimit:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	limit, live := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	fit := (limit - min(live, limit)) / roomPerWorker
	return int(max(1, min(fit, uint64(runtime.GOMAXPROCS(0)))))
}
