package window

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// WriteBack is a write of values that were only loaded, over those that a rival may have written since.
type WriteBack struct {
	Load, Save, Rival *trace.Event
	// Column is the one that the rival writes, and Changed lists those that Save means to.
	Column  string
	Changed []string
	// Stale counts the columns that are only written back.
	Stale int
}

// WriteBackOf reports whether a write puts stale values over a rival's.
func WriteBackOf(p *engine.Program, t *trace.Trace, save *trace.Event) (WriteBack, bool) {
	if save.Verb != state.Set || save.Query == nil || save.Partial || !p.Contended(save) {
		return WriteBack{}, false
	}
	w := WriteBack{Save: save}
	var stale []trace.Assignment
	for _, set := range save.Sets {
		origin, copies := set.Value.Copies()
		copies = copies && origin.Column == set.Column && origin.Event.Kind == trace.Read && origin.Event.Resource == save.Resource && !set.Relative
		if copies && !save.IsPrimary(set.Column) && !save.Filters(set.Column) && !version.MatchString(set.Column) && !bookkeeping.MatchString(set.Column) && t.Together(origin.Event, save) {
			w.Load, stale = origin.Event, append(stale, set)
		}
	}
	if !save.Whole && len(save.Sets) <= 3 { // a column that is singled out and sometimes changed is meant to be written
		stale = slices.DeleteFunc(stale, func(set trace.Assignment) bool { return set.Value.Varies() })
	}
	if len(stale) == 0 || save.Whole && 4*len(stale) < len(save.Sets)-3 || ownRow(t, save) || len(stale) == 1 && len(Changed(save)) > 3 && !save.Whole || t.Elected(save) {
		return w, false
	}
	if c := (&candidate{Program: p, t: t, check: w.Load, act: save}); save.Resource.Store == state.Table && c.closedByDatabase(&Window{Shape: Revision}) {
		return w, false
	}
	w.Changed, w.Stale = Changed(save), len(stale)
	locks := trace.Spanning(w.Load, save)
	best := 0
	for _, rival := range p.Accesses(save.Resource) {
		if rival.Kind != trace.Write || !p.Serves(rival) ||
			slices.ContainsFunc(locks, func(lock *trace.Event) bool { return lock.Optimistic || lock.Assumed || rival.HoldsLike(lock) }) {
			continue
		}
		if rival.Call.Entry.Borrows() && rival.Query != nil && len(rival.Sets) > 3 {
			continue // its record came from another trace, which shows what was changed in it
		}
		if rival.Pos() == save.Pos() && rival.Query != nil && rival.Whole && !save.Async() && !p.Config.Strict && rival.Call.Parent != nil && save.Call.Parent != nil && rival.Call.Parent.Func == save.Call.Parent.Func ||
			otherRows(w.Load, rival) || finishesInsert(rival) {
			continue
		}
		if rival != save && rival.Call.Entry == save.Call.Entry && rival.Actor == save.Actor && trace.Common(w.Load, save).Contains(rival) {
			continue // a step of the same work
		}
		for _, set := range stale {
			if rank := rivalry(p, save, rival, set); rank > best {
				best, w.Rival, w.Column = rank, rival, set.Name
			}
		}
	}
	return w, w.Rival != nil
}

// finishesInsert reports whether a write is to a row that its own request has just inserted.
func finishesInsert(write *trace.Event) bool {
	return write.Query != nil && write.Whole && slices.ContainsFunc(write.Where, func(p trace.Predicate) bool {
		origin, copies := p.Value.Copies()
		return copies && origin.Event.Verb == state.Insert && origin.Event.Resource == write.Resource
	})
}

// otherRows reports whether a write is limited to, or makes, rows that the load's filter leaves out.
func otherRows(load, write *trace.Event) bool {
	return load.Query != nil && write.Query != nil && slices.ContainsFunc(load.Where, func(p trace.Predicate) bool {
		want, known := p.Value.Constant()
		differs := func(v *trace.Term) bool {
			have, constant := v.Constant()
			return constant && normal(have) != normal(want)
		}
		set, _ := write.Set(p.Column)
		return known && p.Op == "=" && (write.Whole && differs(set.Value) && !slices.ContainsFunc(write.Sets, carried) ||
			slices.ContainsFunc(write.Where, func(q trace.Predicate) bool { return q.Column == p.Column && q.Op == "=" && differs(q.Value) }))
	})
}

// Changed lists the columns that a write gives something other than what was loaded.
func Changed(save *trace.Event) []string {
	var changed []string
	for _, set := range save.Sets {
		if !carried(set) && !save.IsPrimary(set.Column) {
			changed = append(changed, set.Name)
		}
	}
	return changed
}

// rivalry ranks how plainly rival's write to a column is lost; 0 means that it is not, or not by default.
func rivalry(p *engine.Program, save, rival *trace.Event, stale trace.Assignment) int {
	var set trace.Assignment
	if rival.Query == nil {
		field, named := rival.Part.Constant()
		if set.Sign = rival.Sign; named && schema.Canon(field) != stale.Column || !named && (rival.Verb != state.Set || !rival.Atomic) {
			return 0
		}
	} else {
		var written bool
		set, written = rival.Set(stale.Column)
		if !written || rival.Verb != state.Set || carried(set) {
			return 0
		}
		if _, constant := set.Value.Constant(); rival.Whole && (strings.HasSuffix(stale.Column, "id") && !constant || constant && !set.Relative && !slices.ContainsFunc(rival.Sets, carried)) {
			return 0 // a reference that a whole record repeats, or a record of the rival's own making
		}
		if rival.Resource.Store == state.Keys && rival.Whole && !slices.ContainsFunc(rival.Sets, carried) {
			return 0 // creates the record
		}
	}
	if set.Sign == 0 && !save.Async() && !rival.Async() && !p.Config.Strict {
		return 0
	}
	rank := 1
	for weight, plain := range []bool{rival.Pos() != save.Pos(), !set.Value.Dependent(), rival.Query == nil || !rival.Whole, set.Sign != 0, !stale.Value.Varies()} {
		if plain {
			rank += 1 << weight
		}
	}
	return rank
}
