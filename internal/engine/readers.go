package engine

import (
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/share"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// An entry that only reads a variable keeps no record of what it makes of it. So the functions that read
// what a deferred call sets are run once more, alone.

// maxReaders bounds the functions that are run for one variable, and readerDepth how far up from the read they may be.
const maxReaders, readerDepth = 12, 3

// ReadersOf gives the traces of functions that read a variable which a deferred call sets. One rule alone may use them.
func (p *Program) ReadersOf(r trace.Resource) []*trace.Trace { return p.readers[r] }

func (s *scheduler) traceReaders(index *share.Index) map[trace.Resource][]*trace.Trace {
	readers := map[trace.Resource][]*trace.Trace{}
	for _, t := range s.traces {
		for _, e := range t.Events {
			if _, known := readers[e.Resource]; known || !isDeferredMark(e) {
				continue
			}
			readers[e.Resource] = nil
			for _, done := range s.traceAll(s.readerTasks(e, index.Accesses(e.Resource))) {
				if len(done.Trace.Calls) > 0 {
					readers[e.Resource] = append(readers[e.Resource], done.Trace)
				}
			}
		}
	}
	return readers
}

func isDeferredMark(e *trace.Event) bool {
	isStore := e.Kind == trace.Write && e.Resource.Store == state.Memory && e.Verb != state.Add
	return isStore && e.Deferral != nil && ((e.Value.IsConstant() && !e.Value.IsZero()) || e.Value.IsClock())
}

// readerTasks lists the functions through which the traces read what a mark sets, then those of its package that name its field.
// A library's function that only reads is in no trace.
func (s *scheduler) readerTasks(mark *trace.Event, accesses []*trace.Event) (tasks []*interp.Task) {
	var seen []*link.Function
	add := func(fn *link.Function) {
		if fn != nil && fn.Size <= maxSoloSize && len(seen) < maxReaders && !slices.Contains(seen, fn) {
			seen, tasks = append(seen, fn), append(tasks, interp.NewTask(&trace.Entry{Kind: trace.Exported, Solo: true}, fn))
		}
	}
	for _, e := range accesses {
		for call := e.Call; e.Kind == trace.Read && call != nil && e.Call.Depth-call.Depth < readerDepth; call = call.Parent {
			add(s.Function(call.Func.Symbol))
		}
	}
	namesField := func(in flow.Instr) bool { return in.Op == flow.FieldAddr && in.Name == mark.Field() }
	if writer := s.Function(mark.Call.Func.Symbol); writer != nil {
		for _, fn := range writer.Unit.Functions {
			if fn.Live && !fn.Literal && fn.Size > 0 && slices.ContainsFunc(fn.Body().Instrs, namesField) {
				add(fn)
			}
		}
	}
	return tasks
}
