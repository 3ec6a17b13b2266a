package checkact

import (
	_ "embed"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
	"github.com/racevet/racevet/internal/window"
)

//go:embed doc.go
var doc string

// Analyzer reports writes that depend on a read which another actor can make untrue.
var Analyzer = rule.New("checkact", doc, judge)

// cause is one check, whatever number of writes it admits and of keys it is made on.
type cause struct {
	check finding.Pos
	table string
}

func judge(p *engine.Program) []finding.Finding {
	findings := inMemory(p)
	first, writes := map[cause]finding.Finding{}, findTableWrites(p)
	for t := range p.Traces() {
		if !t.Entry.Concurrent() {
			continue
		}
		blamed := map[*trace.Event]bool{}
		for act := range t.Each(trace.Write) {
			w, ok := open(p, t, act)
			if !ok || blamed[w.Check] || p.Preempted(t, act) {
				continue
			}
			blamed[w.Check] = true
			key := cause{check: trace.Common(w.Check, act).PosOf(w.Check)}
			if act.Resource.Store == state.Table {
				key.table = act.Resource.Name
			}
			f, known := first[key]
			if !known {
				f = describe(writes, w)
				first[key] = f
			}
			f.Paths = []string{t.Entry.Name}
			findings = append(findings, f)
		}
	}
	return findings
}

// open finds a window before act that no lock spans, and that no more specific rule explains.
func open(p *engine.Program, t *trace.Trace, act *trace.Event) (window.Window, bool) {
	if w, ok := window.Guarded(p, t, act); ok && p.Contended(act) {
		return w, len(trace.Spanning(act, act)) == 0
	}
	for _, w := range window.Of(p, t, act) {
		if len(trace.Spanning(w.Check, act)) > 0 {
			if w.Shape == window.Revision {
				continue
			}
			break
		}
		if !p.Contended(act) {
			break
		}
		if _, whole := window.WriteBackOf(p, t, act); !whole || w.Shape != window.Revision {
			return w, true
		}
	}
	return window.Window{}, false
}
