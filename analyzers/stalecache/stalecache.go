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
	"github.com/racevet/racevet/internal/harm"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// The rule takes three steps. cache.go finds a type's caches and their inputs, in the traces of its methods, each run
// alone. This file finds the methods that change an input and leave its cache standing. order.go looks at how the
// program uses the type: the fault needs a fill, then the setter, then a read, on one object.
// An exemption's comment names, in brackets, the folder in testdata/stalecache that fails without it.

//go:embed doc.go
var doc string

// Analyzer reports methods that change a cache's input without resetting the cache.
var Analyzer = rule.New("stalecache", doc, judge)

func judge(p *engine.Program) []finding.Finding {
	var findings []finding.Finding
	for _, methods := range p.Memoizers() {
		caches := findCaches(p, methods)
		if len(caches) == 0 {
			continue
		}
		for _, t := range methods {
			if t.Entry.Callers == trace.Nobody || t.Entry.Callers == trace.OwnType {
				continue // the method that calls it is judged, and may see to the reset [ownhelper]
			}
			change, stale := leftStanding(t, caches)
			if slices.ContainsFunc(stale, func(c *cache) bool { return goesStale(p, methods, t, c) }) {
				findings = append(findings, describe(t.Root(), change, stale))
			}
		}
	}
	return findings
}

// leftStanding finds a method's first write of an input that leaves any cache standing, and those caches.
func leftStanding(t *trace.Trace, caches []*cache) (change *trace.Event, stale []*cache) {
	var writes []*trace.Event
	for e := range t.Each(trace.Write) {
		if e.ReplacesReceiver() {
			return nil, nil // the cache goes with the rest [replaced]
		}
		if e.ReceiverPath() != "" && !slices.ContainsFunc(caches, func(c *cache) bool { return c.builds(e) }) {
			writes = append(writes, e)
		}
	}
	for _, e := range writes {
		tearsDown := e.Verb == state.Set && e.Blank && e.Type().Kind > flow.String // nobody asks after that [closed]
		if tearsDown || isLazy(t, e) || isPutBack(t, e) {
			continue
		}
		for _, c := range caches {
			isReset := slices.ContainsFunc(writes, func(reset *trace.Event) bool { return c.resetBy(reset, e) && t.Together(reset, e) })
			if overlapsAny(e.ReceiverPath(), c.inputs) && !isReset && !c.tendedBy(t, e) && !c.isLoad(t, e) {
				stale = append(stale, c)
			}
		}
		if len(stale) > 0 {
			return e, stale
		}
	}
	return nil, nil
}

// isPutBack reports whether a method only borrows a field: it sets the field, and at last goes back to what it had saved. [borrowed]
//
//	saved := w.indent; w.indent = 0; w.walk(); w.indent = saved
func isPutBack(t *trace.Trace, write *trace.Event) bool {
	accesses := t.On(write.Resource)
	isWrite := func(e *trace.Event) bool { return e.Kind == trace.Write }
	first := slices.IndexFunc(accesses, isWrite)
	for _, last := range slices.Backward(accesses[first+1:]) {
		if isWrite(last) {
			// What was saved may come back by way of a loop, which keeps only where a value is from.
			isSaved := func(read *trace.Event) bool { return last.Value.From(read) && !accesses[first].Value.From(read) }
			return !last.Element() && slices.ContainsFunc(accesses[:first], isSaved)
		}
	}
	return false
}

// isLazy reports whether a write only gives a field its first value. [firstvalue]
func isLazy(t *trace.Trace, write *trace.Event) bool {
	guards := emptyGuards(t, write)
	if !write.Element() {
		return len(guards) > 0
	}
	// An entry that is loaded on a miss, and not handed in by the caller, was there in all but fact.
	onMiss := slices.ContainsFunc(guards, func(guard *trace.Event) bool { return guard.Overlaps(write) && guard.Element() })
	return onMiss && len(t.Root().Func.Results()) > 0 && (len(write.Value.Origins()) > 0 || write.Publishes())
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
	f.Level = harm.OfWrongValue(f.Subject)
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
	f.Schedule = []finding.Step{
		c.store.Step("A", "caches "+c.store.Label), write.Step("B", "changes "+write.Label),
		c.guard.Step("A", "finds the cache in place, and returns it"),
	}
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
		flow.Bool: "false", flow.Number: "0", flow.String: `""`,
		flow.Pointer: "nil", flow.Slice: "nil", flow.Map: "nil", flow.Interface: "nil",
	}[guard.Type().Kind]
}
