package lazyinit

import (
	"fmt"
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// maxSlowPath is how many calls deep the locked write may lie beneath the unlocked test.
const maxSlowPath = 3

// plainFastPath finds double-checked locking whose first check is an unsynchronized read.
func plainFastPath(p *engine.Program, t *trace.Trace, write *trace.Event) (finding.Finding, bool) {
	// A stale nil error only lets a worker go on for longer [firsterror], and one goroutine does not race itself [lonefastpath].
	isPlainSet := write.Verb == state.Set && !write.Atomic && !write.Type().Failure
	if !isPlainSet || !write.Locked() || !p.Contended(write) {
		return finding.Finding{}, false
	}
	guards := memory.Guards(t, write)
	// A wait for the builder orders the read after the write. [awaited]
	fast := slices.IndexFunc(guards, func(read *trace.Event) bool {
		return !read.Locked() && memory.Evident(t, read) && !t.Awaited(read) && trace.Common(read, write).Distance(write) <= maxSlowPath
	})
	if fast < 0 || (len(trace.Spanning(guards[0], write)) == 0 && !write.InOnce()) {
		return finding.Finding{}, false // with no second check it is for checkact
	}
	read := guards[fast]
	f := trace.Common(read, write).Finding(read, finding.HalfBuilt)
	f.Level = harm.OfWrongValue(f.Subject)
	f.Story = fmt.Sprintf("%s is read here without the lock under which it is set (%s), %s",
		write.Label, write.Place(), "so a second caller can see it set before it sees what it stands for")
	f.Cure = "use sync.OnceValue, or an atomic for the fast path"
	f.Schedule = []finding.Step{
		write.Step("A", "sets "+write.Label+" under the lock"), read.Step("B", "sees it set without the lock, but not A's other writes"),
	}
	return f, true
}
