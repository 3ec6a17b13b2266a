package clearrebuild

import (
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/trace"
)

// inMemory finds the maps, slices and objects that a reader can find empty.
func inMemory(p *engine.Program) []gap {
	var rebuilds []memory.Rebuild
	rebuilt := map[trace.Resource]bool{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Write) {
			if e.AtStartup() {
				continue // saves work, as no reader meets it
			}
			if r, ok := memory.RebuildOf(t, e); ok {
				rebuilds, rebuilt[e.Resource] = append(rebuilds, r), true
			}
		}
	}
	believers := map[trace.Resource][]*trace.Event{}
	for t := range p.Traces() {
		for e := range t.Each(trace.Read) {
			if rebuilt[e.Resource] && memory.Believes(t, e) {
				believers[e.Resource] = append(believers[e.Resource], e)
			}
		}
	}
	var gaps []gap
	for _, r := range rebuilds {
		readers := slices.DeleteFunc(slices.Clone(believers[r.Clear.Resource]), r.Includes)
		if slices.ContainsFunc(readers, r.Shields) {
			continue // the lock is the readers' own; one that forgets it has a plain data race
		}
		if i := slices.IndexFunc(readers, func(reader *trace.Event) bool { return p.Meet(r.Clear, reader) }); i >= 0 {
			gaps = append(gaps, gap{r.Clear, r.Refill, readers[i]})
		}
	}
	return gaps
}
