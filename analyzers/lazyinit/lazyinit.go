package lazyinit

import (
	_ "embed"
	"slices"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/memory"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// There are four ways to come by a half-built value, a file to each:
//
//	early.go     a second caller comes between the publication and the fill
//	failed.go    the fill fails, and the value stays in place
//	fastpath.go  a second caller reads the value without the lock under which it is set
//	once.go      a Once fails, and only its first caller is told
//
// Each needs a caller who finds the value missing while the program serves, so what set-up has built is left out.
// An exemption's comment names, in brackets, the folder in testdata/lazyinit that fails without it.

//go:embed doc.go
var doc string

// Analyzer reports lazily built values that others can see before they are complete.
var Analyzer = rule.New("lazyinit", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for t := range p.Traces() {
		if t.Entry.Kind == trace.Startup || t.Entry.OneOff {
			continue
		}
		for _, e := range t.Events {
			if f, ok := judgeEvent(p, t, e); ok && !p.Preempted(t, e) {
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func judgeEvent(p *engine.Program, t *trace.Trace, e *trace.Event) (finding.Finding, bool) {
	if e.Kind == trace.Lock && e.Once {
		return droppedError(t, e)
	}
	if e.Kind != trace.Write || e.Resource.Store != state.Memory || e.AtStartup() {
		return finding.Finding{}, false
	}
	if e.Deferral != nil && e.Deferral.Call == e.Call.Parent && !e.Locked() {
		return finding.Finding{}, false // a deferred flag is for deferstate
	}
	if lazy, ok := memory.LazyFillOf(p, t, e); ok {
		if f, ok := seenEarly(p, t, lazy); ok {
			return f, true
		}
		if f, ok := failedFill(p, t, lazy); ok {
			return f, true
		}
	}
	return plainFastPath(p, t, e)
}

// start begins a finding about a lazy fill, with its cure, and its fix where moving one statement will do.
func start(lazy memory.LazyFill) finding.Finding {
	pub, last := lazy.Publication, lazy.LastFill()
	call := trace.Common(pub, last)
	f := call.Finding(pub, finding.HalfBuilt)
	f.Level = harm.OfWrongValue(f.Subject)
	if lazy.Flag {
		f.Cure = "set it last, or use sync.OnceValue"
		return f
	}
	f.Cure = "build it in a local and publish it last"
	hasPlainGuard := slices.ContainsFunc(lazy.Guards, func(guard *trace.Event) bool { return !guard.Atomic && !guard.Locked() })
	if call == pub.Call && last.Actor == pub.Actor && !lazy.Gradual && !hasPlainGuard {
		f.Fix = &finding.Fix{Kind: finding.FixPublishLast, At: pub.Pos(), Other: call.PosOf(last)}
	}
	return f
}
