package checkact

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A checkedWrite is a write to a table, with the reads of that table that always come before it.
type checkedWrite struct {
	*trace.Event
	reads []*trace.Event
}

// tables is what a cure must know of the rest of the program.
type tables struct {
	// writes holds those that are made while it serves, and names the tables that it reads, as the code spells them.
	writes map[trace.Resource][]checkedWrite
	names  map[string]bool
}

func findTables(p *engine.Program) tables {
	writes, names := map[trace.Resource][]checkedWrite{}, map[string]bool{}
	for t := range p.Traces() {
		for read := range t.Each(trace.Read) {
			if read.Resource.Store == state.Table {
				names[read.Label] = true
			}
		}
		for write := range t.Each(trace.Write) {
			if !t.Entry.Concurrent() || write.Resource.Store != state.Table || write.Query == nil {
				continue
			}
			checked := checkedWrite{Event: write}
			for _, read := range t.Before(write) {
				if candidate.LooksUpFor(read, write) && read.Query != nil && t.Implies(write.Guard, read.Guard) {
					checked.reads = append(checked.reads, read)
				}
			}
			writes[write.Resource] = append(writes[write.Resource], checked)
		}
	}
	return tables{writes, names}
}

// referredToBy names the table that a column refers to by convention, as parent_account_id does to accounts. It is empty if there is none.
func (all tables) referredToBy(column string) string {
	stem, isReference := strings.CutSuffix(strings.ToLower(column), "_id")
	names := slices.SortedFunc(maps.Keys(all.names), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	for ; isReference; _, stem, isReference = strings.Cut(stem, "_") {
		for _, name := range names {
			singular := strings.TrimSuffix(strings.ToLower(name), "s")
			if prefix, found := strings.CutSuffix(singular, stem); found && (prefix == "" || isTablePrefix(prefix)) {
				return name
			}
		}
	}
	return ""
}

// isTablePrefix reports whether a text is one like t_ or app., which a program puts before the name of every table.
func isTablePrefix(text string) bool {
	const maxPrefix = 4
	return strings.HasSuffix(text, ".") || (strings.HasSuffix(text, "_") && len(text) <= maxPrefix)
}

// links reports whether a race's key only ties rows of other tables to each other. Nothing wants such a link twice.
func (all tables) links(w *confirm.Race) bool {
	isOwn := func(column string) bool { return all.referredToBy(column) == "" }
	return len(w.Key) > 1 && !slices.ContainsFunc(w.Key, isOwn)
}

// repeatUnchecked reports whether some write may store the key's columns with no check of them, as for an empty value.
func (all tables) repeatUnchecked(w *confirm.Race) bool {
	return !all.links(w) && slices.ContainsFunc(all.writes[w.Act.Resource], func(write checkedWrite) bool {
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
		isSearched := read.Many && read.Statement() == w.Check.Statement() // the code looks through its rows for the rest
		misses := func(name string) bool { return name != w.Column && !read.Filters(schema.Canon(name)) && !isSearched }
		// Numbers that count on from one read are distinct.
		eachRow := read.Loop == write.Loop || w.Shape == candidate.Sequence
		return eachRow && !slices.ContainsFunc(w.Key, misses)
	})
}
