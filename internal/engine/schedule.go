package engine

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/entry"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/model"
	"github.com/racevet/racevet/internal/parallel"
	"github.com/racevet/racevet/internal/trace"
)

// batchSize is the number of traces that run before their results are taken over. It does not depend
// on the machine, so neither does the result. It also bounds how many heaps are alive at once.
const batchSize = 8

// scheduler finds a program's entries, and traces each once.
type scheduler struct {
	*interp.Program
	tables  *model.Tables
	tracker *entry.Tracker
	// The tasks that wait, by priority. Offshoots are those of traces that do not wire, whose heaps they keep alive.
	setUp, offshoots, serving []*interp.Task
	// escaped holds a value of each function that set-up has made, and not called.
	escaped map[*link.Function]*interp.Task
	known   map[string]known
	// remade holds the types of which set-up has made an object, and later code another.
	remade map[string]bool

	entries []*trace.Entry
	traces  []*trace.Trace
	visits  []visits
	skipped []finding.Skip
}

// known is an entry that has been scheduled.
type known struct {
	*trace.Entry
	site *flow.Instr
}

// outcome is a finished run.
type outcome struct {
	*interp.Result
	visits []model.Visit
}

func newScheduler(linked *link.Program, tables *model.Tables, owns func(pkgPath string) bool) *scheduler {
	s := &scheduler{
		Program: interp.NewProgram(linked, tables.Embedded()), tables: tables, tracker: entry.NewTracker(linked, owns),
		escaped: map[*link.Function]*interp.Task{}, known: map[string]known{}, remade: map[string]bool{},
	}
	s.Debug = debugEntries != ""
	return s
}

// Escaped reports whether set-up has made a value of the function, and has not called it.
func (s *scheduler) Escaped(fn *link.Function) bool { return s.escaped[fn] != nil }

// singletons holds the types whose objects only set-up makes.
func (s *scheduler) singletons() map[string]bool {
	types := map[string]bool{}
	for typeName := range s.WiredTypes() {
		types[typeName] = !s.remade[typeName]
	}
	return types
}

func (s *scheduler) run() {
	for _, root := range s.Roots {
		if root.Init != nil {
			s.add(s.Main(root))
		}
	}
	for s.drain(); s.propose(); {
		s.drain()
	}
	entry.MarkOneOffs(s.entries)
}

// propose schedules functions that no trace has reached, and reports whether there were any.
func (s *scheduler) propose() bool {
	proposals := s.tracker.Next(s)
	for _, p := range proposals {
		task := interp.NewTask(p.Entry, p.Fn)
		if made := s.escaped[p.Fn]; made != nil { // it knows what the function has captured
			p.Entry.Parent, p.Entry.Root = cmp.Or(p.Entry.Parent, made.Parent), made.Root
			task, made.Entry = made, p.Entry
		}
		s.add(task)
	}
	return len(proposals) > 0
}

// add schedules a task, unless an earlier one runs the same code in the same way.
func (s *scheduler) add(task *interp.Task) {
	key := task.Key()
	if earlier, ok := s.known[key]; ok {
		startedTwice := task.Kind == trace.Background && !task.Detached && earlier.Parent == task.Parent && earlier.site != task.Site()
		earlier.Repeats = earlier.Repeats || startedTwice
		if task.Parent != nil && task.Parent != earlier.Parent && !slices.Contains(earlier.Others, task.Parent) {
			earlier.Others = append(earlier.Others, task.Parent)
		}
		task.Drop()
		return
	}
	s.known[key] = known{task.Entry, task.Site()}
	switch {
	case task.Wires:
		s.setUp = append(s.setUp, task)
	case task.Parent != nil && !task.Parent.Wires:
		s.offshoots = append(s.offshoots, task)
	default:
		s.serving = append(s.serving, task)
	}
}

func (s *scheduler) drain() {
	for batch := s.nextBatch(); len(batch) > 0; batch = s.nextBatch() {
		for _, done := range s.traceAll(batch) {
			s.takeOver(done)
		}
	}
}

func (s *scheduler) nextBatch() (batch []*interp.Task) {
	for _, queue := range []*[]*interp.Task{&s.setUp, &s.offshoots, &s.serving} {
		for len(*queue) > 0 && len(batch) < batchSize {
			task := (*queue)[0]
			(*queue)[0], *queue = nil, (*queue)[1:]
			if s.isCovered(task) {
				task.Drop()
			} else {
				batch = append(batch, task)
			}
		}
		if len(batch) > 0 && queue == &s.setUp {
			break // the rest waits for its wiring
		}
	}
	return batch
}

// isCovered reports whether a task that stands in for a call is no longer needed, as some trace has followed that function in its phase.
func (s *scheduler) isCovered(task *interp.Task) bool {
	if !task.Detached && !task.Inferred {
		return false
	}
	if task.RunsOnce() {
		return s.tracker.Booted(task.Fn)
	}
	return s.tracker.Served(task.Fn)
}

func (s *scheduler) traceAll(tasks []*interp.Task) []outcome {
	return parallel.Map(tasks, func(task *interp.Task) outcome {
		var host *model.Host
		result := s.Run(task, func(m *interp.Machine) interp.Host {
			host = model.New(m, s.tables)
			return host
		})
		return outcome{result, host.Visits}
	})
}

func (s *scheduler) takeOver(done outcome) {
	e := done.Trace.Entry
	registers := func(task *interp.Task) bool { return task.Kind == trace.Request }
	if e.Kind == trace.Exported && e.Wires && slices.ContainsFunc(done.Launched, registers) {
		e.Kind, e.Repeats = trace.Startup, false // it builds a library's server, as main would
	}
	dump(done.Result)
	s.TakeWiring(done.Result)
	s.tracker.Ran(e, done.Entered, done.Worked, done.Exposed)
	s.entries, s.visits = append(s.entries, e), append(s.visits, visits{e, done.visits, done.RuledOut})
	s.skipped = append(s.skipped, done.Skipped...)
	for _, typeName := range done.Remade {
		s.remade[typeName] = true
	}
	if len(done.Trace.Events)+len(done.Trace.Uses) > 0 {
		s.traces = append(s.traces, done.Trace)
	}
	waiting := len(s.offshoots)
	for _, task := range done.Launched {
		if s.isCovered(task) {
			task.Drop()
		} else {
			s.add(task)
		}
	}
	s.offshoots = slices.Concat(s.offshoots[waiting:], s.offshoots[:waiting]) // the newest first, so that few heaps wait
	for _, task := range done.Escaped {
		if task.Fn.SetsUp {
			task.Kind, task.Wires, task.Command = trace.Startup, true, true
			s.add(task)
		} else if s.escaped[task.Fn] == nil {
			s.escaped[task.Fn] = task
		}
	}
}
