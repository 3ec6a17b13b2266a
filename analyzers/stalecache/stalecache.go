package stalecache

import (
	_ "embed"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

//go:embed doc.go
var doc string

// Analyzer reports methods that change a cache's input without resetting the cache.
var Analyzer = rule.New("stalecache", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for _, methods := range p.Memoizers() {
		caches := findCaches(p, methods)
		for _, t := range methods {
			if len(caches) > 0 && !t.Entry.Inner {
				findings = append(findings, judgeMethod(t, caches)...)
			}
		}
	}
	return findings
}

// judgeMethod reports the first write of an input that leaves any cache standing.
func judgeMethod(t *trace.Trace, caches []*cache) []finding.Finding {
	var writes []*trace.Event
	for e := range t.Each(trace.Write) {
		if e.ReplacesReceiver() {
			return nil
		}
		if e.ReceiverPath() != "" && !slices.ContainsFunc(caches, func(c *cache) bool { return c.builds(e) }) {
			writes = append(writes, e)
		}
	}
	for _, e := range writes {
		if e.Verb == state.Set && e.Blank && e.Type().Kind > flow.String {
			continue // tears the object down
		}
		stale := slices.DeleteFunc(slices.Clone(caches), func(c *cache) bool {
			return !overlapsAny(e.ReceiverPath(), c.inputs) || c.tendedBy(t, e) || slices.ContainsFunc(writes, func(reset *trace.Event) bool { return c.resetBy(reset, e) })
		})
		if len(stale) > 0 && !isLazy(t, e) {
			return []finding.Finding{describe(t.Root(), e, stale)}
		}
	}
	return nil
}

// isLazy reports whether a write only gives a field its first value.
func isLazy(t *trace.Trace, write *trace.Event) bool {
	guards := emptyGuards(t, write)
	if !write.Element() {
		return len(guards) > 0
	}
	// An entry that is loaded on a miss, and not handed in by the caller, was there in all but fact.
	return len(t.Root().Func.Results()) > 0 && slices.ContainsFunc(guards, func(guard *trace.Event) bool { return guard.Overlaps(write) && guard.Element() }) &&
		(len(write.Value.Origins()) > 0 || write.Publishes())
}

func overlapsAny(path string, others []string) bool {
	return path != "" && slices.ContainsFunc(others, func(other string) bool {
		return strings.HasPrefix(path+".", other+".") || strings.HasPrefix(other+".", path+".")
	})
}

func describe(setter *trace.Call, write *trace.Event, stale []*cache) finding.Finding {
	c := stale[0]
	f := setter.Finding(write, finding.StaleValue)
	f.Subject = c.store.Label
	f.Story = fmt.Sprintf("this changes %s and keeps %s, which was computed from it (%s), so %s goes on giving the old value",
		write.Label, c.store.Label, c.store.Place(), c.getter)
	fix := &finding.Fix{Kind: finding.FixResetDerived, At: f.Pos}
	var names []string
	for _, c := range stale {
		if name := c.guard.ReceiverPath(); !slices.Contains(names, name) {
			names, fix.Names = append(names, name), append(fix.Names, name+"="+resetValue(c))
		}
	}
	f.Cure = "reset " + strings.Join(names, " and ") + " along with it"
	if !slices.ContainsFunc(fix.Names, func(name string) bool { return strings.HasSuffix(name, "=") || strings.Contains(name, ".") }) {
		f.Fix = fix
	}
	f.Schedule = []finding.Step{c.store.Step("A", "caches "+c.store.Label), write.Step("B", "changes "+write.Label), c.guard.Step("A", "finds the cache in place, and returns it")}
	return f
}

// resetValue spells the value that resets a cache's guard, or gives "" if an assignment will not do.
func resetValue(c *cache) string {
	guard := c.guard
	switch {
	case c.dirty && !guard.Atomic:
		return "true"
	case guard.Atomic || token.IsExported(guard.Field()):
		return ""
	case guard.Element():
		return "clear"
	}
	return map[flow.Kind]string{
		flow.Bool: "false", flow.Number: "0", flow.String: `""`, flow.Pointer: "nil", flow.Slice: "nil", flow.Map: "nil", flow.Interface: "nil",
	}[guard.Type().Kind]
}
