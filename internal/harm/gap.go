package harm

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// width is how long the gap between a check and its act stays open.
type width uint8

const (
	adjacent width = iota // nothing lies in it but computation
	trips                 // further calls of a store
	slow                  // a call of another system, a hash of a password, or a loop over the loaded rows
	lasting               // outside work that is itself done twice
)

func widthOf(t *trace.Trace, check, act *trace.Event) (w width) {
	if check.Index < 0 || check.Actor != act.Actor || (check.Many && act.Loop != nil && act.Loop != check.Loop) {
		return slow
	}
	call := trace.Common(check, act)
	for _, e := range t.Events[check.Index+1 : act.Index+1] {
		isPlumbing := call.PosOf(e) == call.PosOf(check) || (act.Author() != call && act.Author().Contains(e))
		switch {
		case e.Actor != act.Actor || !t.Together(e, act):
		case hashes(e):
			w = max(w, slow)
		case e == act || isPlumbing:
		case e.Kind == trace.Outside && e.Lasts():
			return lasting
		case e.Kind == trace.Outside && (e.Failed != cond.False || e.Part != nil):
			w = max(w, slow)
		case e.IsAccess() && e.Resource.Store != state.Memory && !e.InProcess && e.Instr != act.Instr:
			w = max(w, trips)
		}
	}
	return w
}

// hashes reports whether a write stores a password's hash.
func hashes(e *trace.Event) bool {
	isHash := func(v *trace.Term) (found, descend bool) {
		return v.Op == trace.OpUnknown && slices.ContainsFunc(hashing, func(name string) bool { return strings.HasSuffix(v.Text, name) }), true
	}
	return e.Query != nil && slices.ContainsFunc(e.Sets, func(set trace.Assignment) bool {
		return trace.SearchTree(set.Value, func(v *trace.Term) []*trace.Term { return v.Args }, isHash)
	})
}
