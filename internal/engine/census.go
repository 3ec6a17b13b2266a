package engine

import (
	"maps"
	"slices"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/model"
	"github.com/racevet/racevet/internal/trace"
)

// visits lists the store calls that one entry has come to.
type visits struct {
	entry *trace.Entry
	calls []model.Visit
	// ruledOut holds the branches that it could not take.
	ruledOut map[link.Branch]bool
}

// census says what became of each store call. The calls are counted from the types, so one that no trace has come to
// is not lost. One that any serving trace could not read is unjudged, however many others could.
func (s *scheduler) census() []finding.StoreCall {
	calls, wrapping := map[finding.Pos]finding.StoreCall{}, map[finding.Pos]finding.StoreCall{}
	note := func(in map[finding.Pos]finding.StoreCall, call finding.StoreCall) {
		earlier, seen := in[call.Pos]
		callers := finding.JoinCallers(earlier.Callers, call.Callers)
		if seen && gravity[call.Status] <= gravity[earlier.Status] {
			call = earlier
		}
		call.Callers = callers
		in[call.Pos] = call
	}
	ruledOut := map[link.Branch]bool{}
	for _, v := range s.visits {
		if !v.entry.RunsOnce() {
			maps.Copy(ruledOut, v.ruledOut)
		}
		for _, visit := range v.calls {
			call := finding.StoreCall{Pos: visit.Pos, Status: finding.Judged, Callers: visit.Callers}
			switch {
			case v.entry.OneOff, v.entry.RunsOnce() && !visit.Looping:
				call.Status = finding.SetUp
			case visit.Cause != 0:
				call.Status, call.Cause, call.Detail = finding.Unjudged, visit.Cause, visit.Detail
			}
			note(calls, call)
			for _, call.Pos = range visit.Via {
				note(wrapping, call)
			}
		}
	}
	for _, fn := range s.Functions {
		for _, site := range s.tables.Executors().Sites(fn) {
			if call, wraps := wrapping[site.Pos]; wraps {
				note(calls, call)
			} else if _, seen := calls[site.Pos]; !seen {
				calls[site.Pos] = s.unvisited(fn, site, ruledOut)
			}
		}
	}
	return finding.MergeStoreCalls(slices.Collect(maps.Values(calls)))
}

// gravity orders what the traces of one program may say of one call.
var gravity = map[finding.Status]int{finding.SetUp: 0, finding.Judged: 1, finding.Unjudged: 2}

func (s *scheduler) unvisited(fn *link.Function, site link.Site, ruledOut map[link.Branch]bool) finding.StoreCall {
	call := finding.StoreCall{Pos: site.Pos, Status: s.tracker.Status(fn)}
	switch {
	case call.Status != finding.Unjudged:
	case site.LiesBehind(fn, ruledOut):
		call.Status = finding.Dead
	case site.Unknown != "":
		call.Cause, call.Detail = finding.UnknownLibrary, site.Unknown
	default:
		call.Cause, call.Detail = finding.Unreached, "no path that was traced leads to it"
	}
	return call
}
