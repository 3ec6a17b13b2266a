package entry

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

func TestTrackerTellsSetUpFromServing(t *testing.T) {
	main := &trace.Entry{Kind: trace.Startup}
	for name, c := range map[string]struct {
		entry          *trace.Entry
		inLoop         bool
		booted, served bool
		status         finding.Status
	}{
		"main":                 {entry: main, booted: true, status: finding.SetUp},
		"a worker's loop":      {entry: main, inLoop: true, booted: true, served: true, status: finding.Unjudged},
		"a handler":            {entry: request(), served: true, status: finding.Unjudged},
		"a detached call":      {entry: &trace.Entry{Kind: trace.Background, Parent: main, Detached: true}, booted: true, status: finding.SetUp},
		"a one-off's parallel": {entry: &trace.Entry{Kind: trace.Background, Repeats: true, OneOff: true}, served: true, status: finding.SetUp},
	} {
		t.Run(name, func(t *testing.T) {
			ran, other := &link.Function{Index: 0}, &link.Function{Index: 1}
			tracker := NewTracker(&link.Program{Functions: []*link.Function{ran, other}}, nil)
			var worked []*link.Function
			if c.inLoop {
				worked = append(worked, ran)
			}
			tracker.Ran(c.entry, []*link.Function{ran}, worked, nil)
			assert.Equal(t, c.booted, tracker.Booted(ran))
			assert.Equal(t, c.served, tracker.Served(ran))
			assert.Equal(t, c.status, tracker.Status(ran))
			assert.Equal(t, finding.Dead, tracker.Status(other))
		})
	}
}
