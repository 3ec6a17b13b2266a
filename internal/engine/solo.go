package engine

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// A method with more instructions or effects than these is no getter or setter, but a step of a state machine.
const maxSoloSize, maxSoloEvents = 400, 96

// Memoizers gives, for each type that seems to cache something in a field, the traces of its
// methods, each run alone on a receiver of which nothing is known. One rule alone may use them.
func (p *Program) Memoizers() [][]*trace.Trace { return p.memoizers }

func (s *scheduler) traceMemoizers(owns func(pkgPath string) bool) (groups [][]*trace.Trace) {
	for _, u := range s.Units {
		if !owns(u.Path) {
			continue
		}
		for _, methods := range memoizers(u) {
			suspects := slices.DeleteFunc(slices.Clone(methods), func(fn *link.Function) bool { return !mayFill(fn, maxHelpers) })
			if slices.ContainsFunc(s.traceAlone(suspects, methods), fillsOnMiss) {
				groups = append(groups, s.traceAlone(methods, methods))
			}
		}
	}
	return groups
}

// maxHelpers bounds the chain of calls between a getter and the method that builds its cache.
const maxHelpers = 3

// mayFill reports whether a method seems to cache something, itself or through helpers that give nothing back.
func mayFill(fn *link.Function, depth int) bool {
	if fn.Memoizes || depth == 0 {
		return fn.Memoizes
	}
	for helper := range fn.Callees() {
		if helper.Unit == fn.Unit && len(helper.Results()) == 0 && mayFill(helper, depth-1) {
			return true
		}
	}
	return false
}

// traceAlone runs some of a type's methods.
func (s *scheduler) traceAlone(some, methods []*link.Function) (traces []*trace.Trace) {
	tasks := make([]*interp.Task, len(some))
	for i, fn := range some {
		tasks[i] = interp.NewTask(&trace.Entry{Kind: trace.Exported, Solo: true, Callers: s.callersOf(fn, methods)}, fn)
		tasks[i].MaxEvents = maxSoloEvents
	}
	for _, done := range s.traceAll(tasks) {
		if s.skipped = append(s.skipped, done.Skipped...); len(done.Trace.Calls) > 0 && len(done.Trace.Events) <= maxSoloEvents {
			traces = append(traces, done.Trace)
		}
	}
	return traces
}

// fillsOnMiss reports whether a method writes to its receiver where a field of that is empty, or where it is not.
func fillsOnMiss(t *trace.Trace) bool {
	defer t.Rest()
	for write := range t.Each(trace.Write) {
		isGuard := func(read *trace.Event) bool {
			return read.Kind == trace.Read && read.Missing != cond.False && read.ReceiverPath() != "" && t.Decides(read, write)
		}
		if write.ReceiverPath() != "" && slices.ContainsFunc(t.Events[:write.Index], isGuard) {
			return true
		}
	}
	return false
}

func memoizers(u *link.Unit) [][]*link.Function {
	var groups [][]*link.Function
	byReceiver := map[string]int{}
	for _, fn := range u.Functions {
		if !fn.Method || fn.Size == 0 || fn.Size > maxSoloSize || fn.Generated() {
			continue
		}
		receiver := fn.Params()[0].Deref().Name
		if _, ok := byReceiver[receiver]; !ok {
			byReceiver[receiver], groups = len(groups), append(groups, nil)
		}
		groups[byReceiver[receiver]] = append(groups[byReceiver[receiver]], fn)
	}
	return slices.DeleteFunc(groups, func(methods []*link.Function) bool {
		return !slices.ContainsFunc(methods, func(fn *link.Function) bool { return fn.Memoizes })
	})
}

// callersOf says who calls one of a type's methods.
func (s *scheduler) callersOf(fn *link.Function, methods []*link.Function) trace.Callers {
	receiver := fn.Params()[0].Deref().Name
	returnsOne := func(f *link.Function) bool {
		return slices.ContainsFunc(f.Results(), func(t *flow.Type) bool { return t.Deref().Name == receiver })
	}
	inSight, byObjects := false, false
	for caller, edge := range fn.Callers() {
		if edge == link.Mention && !slices.Contains(methods, caller) && (caller.Method || !returnsOne(caller)) {
			inSight, byObjects = true, byObjects || caller.Method || caller.Handles
		}
	}
	switch {
	case s.isAPI(fn) && (!inSight || !returnsOne(fn)): // a step of a builder that is used in sight is the library's own tool
		return trace.Importers
	case !fn.Live:
		return trace.Nobody
	case !fn.Exported && !byObjects:
		return trace.OwnType
	}
	return trace.Program
}

// isAPI reports whether a library exports a method. A package whose commands all lie beneath it is a library with examples or tools.
func (s *scheduler) isAPI(fn *link.Function) bool {
	isElsewhere := func(root *link.Unit) bool { return !strings.HasPrefix(root.Path, fn.Unit.Path+"/") }
	return s.IsOffered(fn) || (fn.Exported && !slices.ContainsFunc(s.Roots, isElsewhere))
}
