package sqltext

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// clauses holds the parts of a SELECT, UPDATE or DELETE, without their keywords.
type clauses struct {
	head, from, set, where, returning syntax.List
	// tail holds the rest with its keywords: grouping, order, limits and locking.
	tail syntax.List
}

func splitClauses(list syntax.List) clauses {
	var c clauses
	part, start := &c.head, 0
	for i := range list {
		if next := c.opened(list, i); next != nil && next != part {
			*part = list[start:i]
			part, start = next, i+1
			if next == &c.tail {
				start = i
			}
		}
	}
	*part = list[start:]
	return c
}

// opened returns the clause that starts at i, if one does.
func (c *clauses) opened(list syntax.List, i int) *syntax.List {
	if list[i].Kind != syntax.Word {
		return nil
	}
	switch before, after := list.At(i-1), list.At(i+1); list[i].Text {
	case "from":
		if !before.Is("distinct") {
			return &c.from
		}
	case "set":
		return &c.set
	case "where":
		return &c.where
	case "returning":
		return &c.returning
	case "having", "limit":
		return &c.tail
	case "order", "group", "for", "lock", "fetch":
		if after.Is("by", "update", "share", "no", "key", "first", "next") || list[i:].Starts("lock in share") {
			return &c.tail
		}
	case "offset", "window": // Also fair names for a column.
		if isOperand(before) && isOperand(after) {
			return &c.tail
		}
	}
	return nil
}

// finish reads the clauses that every verb has.
func (r *reader) finish(s *Statement, c clauses, aliases map[string]string) {
	r.subqueries(c.where)
	r.subqueries(c.tail)
	f := filter{reader: r, table: s.Table, aliases: aliases}
	f.read(c.where)
	s.Where = append(s.Where, f.predicates...)
	s.Partial = s.Partial || f.partial || hidesClause(c.tail) || c.hidesFilter()
	if c.returning != nil {
		r.reads = append(r.reads, r.outputs(s, c.returning)...)
	}
	s.readLocks(c.tail, aliases)
	s.SkipLocked = s.SkipLocked || c.tail.Has("skip locked")
	s.Ordered = s.Ordered || c.tail.Has("order by")
}

// hidesFilter reports whether the Hole in "FROM " + x may hold a WHERE as well as a table.
func (c clauses) hidesFilter() bool {
	return len(c.where) == 0 && len(c.from) == 1 && c.from[0].Text == Hole
}

// readLocks keeps the strongest of the locking clauses, and the tables that it names.
func (s *Statement) readLocks(tail syntax.List, aliases map[string]string) {
	for len(tail) > 0 {
		lock := takeLock(&tail)
		if lock == NoLock {
			tail.Next()
			continue
		}
		var tables []string
		for more := tail.Take("of"); more; more = tail.Take(",") {
			name := tail.Next().Text
			tables = append(tables, cmp.Or(aliases[name], name))
		}
		switch {
		case lock > s.RowLock:
			s.RowLock, s.LockedTables = lock, tables
		case lock < s.RowLock:
		case tables == nil || s.LockedTables == nil:
			s.LockedTables = nil
		default:
			s.LockedTables = slices.Concat(s.LockedTables, tables)
		}
	}
}

func takeLock(tail *syntax.List) RowLock {
	switch {
	case tail.Take("for update", "for no key update"):
		return ForUpdate
	case tail.Take("for share", "lock in share mode"):
		return ForShare
	case tail.Take("for key share"):
		return ForKeyShare
	}
	return NoLock
}

// hidesClause reports whether the tail ends in a Hole that is no part of its order or limit.
func hidesClause(tail syntax.List) bool {
	last := len(tail) - 1
	if tail.At(last).Kind != syntax.Hole || tail.Has("for update") {
		return false
	}
	before := tail.At(last - 1)
	return before.Is("asc", "desc") || before.Kind == syntax.Number || before.Kind == syntax.Param ||
		tail.At(last-2).Is("limit", "offset") && isOperand(before)
}
