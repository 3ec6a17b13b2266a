package checkact

// A unique key that forbids more than the check refuses breaks working code. So its DDL is printed only if
// the key has the check's whole filter, and every write of its columns makes such a check.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

func uniqueKeyCure(writes tableWrites, w *confirm.Race) string {
	columns := "(" + strings.Join(w.Key, ", ") + ")"
	if writes.repeatUnchecked(w) {
		return "hold one lock around both; a unique key on " + columns + " would also refuse the writes that make no such check"
	}
	ddl, only := printKey(w)
	if ddl == "" {
		return "add a unique key on " + columns + limitedTo(w, "rows") + ", or hold one lock around both"
	}
	cure := "add a unique key"
	if !w.Act.Migrated {
		cure += ", as none is in sight"
	}
	if only != 0 {
		cure += " (on " + only.Title() + ")"
	}
	return cure + ": " + ddl
}

func limitedTo(w *confirm.Race, rows string) string {
	if key, exact := refusedBy(w); exact && key.Where == nil {
		return ""
	}
	return " for just the " + rows + " that the check looks at"
}

// printKey returns the DDL for the first engine that the code may run on, and names that engine if the others need another.
func printKey(w *confirm.Race) (ddl string, only schema.Engine) {
	key, exact := refusedBy(w)
	if !exact {
		return "", 0
	}
	table := cmp.Or(w.Act.Schema, &schema.Table{Name: w.Act.Label})
	var first schema.Engine
	for engine := range cmp.Or(w.Act.Engines, schema.AllEngines).Each() {
		if own := table.UniqueDDL(key, engine); first == 0 {
			first, ddl = engine, own
		} else if own != ddl {
			only = first
		}
	}
	return ddl, only
}

// refusedBy returns the key that forbids what the check refuses, and whether it does so exactly.
func refusedBy(w *confirm.Race) (key schema.Key, exact bool) {
	key.Columns, exact = w.Key, !w.Check.Partial
	for _, p := range w.Check.Where {
		condition := confirm.Condition(p.Name, p.Op, p.Value)
		_, written := w.Act.Set(p.Column)
		switch {
		case p.Op == "!=" && w.Act.IsPrimary(p.Column): // It only spares the row that is being changed.
		case slices.Contains(w.Key, p.Name):
			// A column that an insert does not set is one of a joined table.
			exact = exact && p.Op == "=" && (written || w.Act.Verb != state.Insert)
			if p.Fold {
				key.Folded = append(key.Folded, p.Name)
			}
		default:
			condition.Fold = p.Fold
			key.Where = append(key.Where, condition)
		}
	}
	if w.Check.Schema != nil {
		for _, live := range w.Check.Schema.Live {
			if !w.Check.Filters(schema.Canon(live.Column)) {
				key.Where = append(key.Where, live)
			}
		}
	}
	return key, exact
}

// A checkedWrite is a write to a table, with the reads of that table that always come before it.
type checkedWrite struct {
	*trace.Event
	reads []*trace.Event
}

// tableWrites holds the writes that a program makes while it serves, by table.
type tableWrites map[trace.Resource][]checkedWrite

func findTableWrites(p *engine.Program) tableWrites {
	writes := tableWrites{}
	for t := range p.Traces() {
		for write := range t.Each(trace.Write) {
			if !t.Entry.Concurrent() || write.Resource.Store != state.Table || write.Query == nil {
				continue
			}
			checked := checkedWrite{Event: write}
			for _, read := range t.Before(write) {
				if read.Kind == trace.Read && read.Query != nil && t.Implies(write.Guard, read.Guard) {
					checked.reads = append(checked.reads, read)
				}
			}
			writes[write.Resource] = append(writes[write.Resource], checked)
		}
	}
	return writes
}

// repeatUnchecked reports whether some write may store the key's columns with no check of them, as for an empty value.
func (writes tableWrites) repeatUnchecked(w *confirm.Race) bool {
	return slices.ContainsFunc(writes[w.Act.Resource], func(write checkedWrite) bool {
		return storesKey(write.Event, w.Key) && !write.checks(w)
	})
}

// storesKey reports whether a write may give a row a new value for a key. A NULL keeps the row out of it.
func storesKey(write *trace.Event, key []string) bool {
	if write.Upsert || write.Verb == state.Delete {
		return false
	}
	changes := write.Verb == state.Insert
	for _, name := range key {
		set, written := write.Set(schema.Canon(name))
		if written && confirm.Condition(name, "=", set.Value).Op == "null" {
			return false
		}
		origin, copied := set.Value.Copies()
		changes = changes || (written && (!copied || origin.Column != set.Column))
	}
	return changes
}

// checks reports whether each row of the write follows a read by the columns of the window's key.
func (write checkedWrite) checks(w *confirm.Race) bool {
	return !write.Many && slices.ContainsFunc(write.reads, func(read *trace.Event) bool {
		misses := func(name string) bool { return name != w.Column && !read.Filters(schema.Canon(name)) }
		// Numbers that count on from one read are distinct.
		eachRow := read.Loop == write.Loop || w.Shape == candidate.Sequence
		return eachRow && !slices.ContainsFunc(w.Key, misses)
	})
}
