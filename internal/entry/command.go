package entry

import (
	"slices"

	"github.com/racevet/racevet/internal/trace"
)

// Each subcommand is a program of its own kind. One that registers a handler or a job, or has a worker's
// loop, is a server. Any other is a one-off, and what it starts never meets the requests of a server.

// MarkOneOffs sets OneOff on the entries that only one-off commands lead to. Parents come before their children.
func MarkOneOffs(entries []*trace.Entry) {
	leadsToServing := map[*trace.Entry]bool{}
	var spread func(*trace.Entry)
	spread = func(e *trace.Entry) {
		if e == nil || leadsToServing[e] {
			return
		}
		leadsToServing[e] = true
		spread(e.Parent)
		for _, other := range e.Others {
			spread(other)
		}
	}
	for _, e := range entries {
		if (e.Recurs || e.Lasts) && !e.Inferred {
			spread(e)
		}
	}
	if len(leadsToServing) == 0 {
		return // with no server at all, the commands are the program, and their goroutines may race
	}
	serves := func(e *trace.Entry) bool { return e == nil || !e.OneOff }
	for _, e := range entries {
		if e.Command {
			e.OneOff = !leadsToServing[e]
		} else {
			e.OneOff = !serves(e.Parent) && !slices.ContainsFunc(e.Others, serves)
		}
	}
}
