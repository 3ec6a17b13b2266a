package interp

import (
	"slices"
	"sync"

	"github.com/racevet/racevet/internal/trace"
)

// Leaves lists the arms of a choice, whatever their conditions, up to a limit.
func Leaves(v *Value) (found []*Value) {
	if v.Op != trace.OpChoice {
		return []*Value{v}
	}
	visitLeaves(v, func(leaf *Value) bool {
		if len(found) < limitOf(leaf) {
			found = append(found, leaf)
		}
		return true
	})
	return found
}

// visitLeaves visits each arm of a choice once, until visit says no more.
func visitLeaves(v *Value, visit func(*Value) (more bool)) {
	var seen valueSet
	defer seen.release()
	var descend func(*Value) bool
	descend = func(v *Value) bool {
		if seen.size > 4*maxTargets || !seen.add(v) {
			return true
		}
		if v.Op == trace.OpChoice {
			return descend(v.Args[0]) && descend(v.Args[1])
		}
		return visit(v)
	}
	descend(v)
}

// limitOf is the number of alternatives that are kept, where v is among them.
func limitOf(v *Value) int {
	if v.Op == trace.OpClosure || v.Op == trace.OpBoxed {
		return maxTargets
	}
	return maxAlternatives
}

// valueSet holds the values that a walk has seen. Most walks are short, and for those it needs no map.
type valueSet struct {
	size  int
	first [32]*Value
	rest  map[*Value]bool
}

var spareSets = sync.Pool{New: func() any { return map[*Value]bool{} }}

// add reports whether v is new.
func (s *valueSet) add(v *Value) bool {
	if slices.Contains(s.first[:min(s.size, len(s.first))], v) || s.rest[v] {
		return false
	}
	if s.size == len(s.first) {
		s.rest = spareSets.Get().(map[*Value]bool)
	}
	if s.size < len(s.first) {
		s.first[s.size] = v
	} else {
		s.rest[v] = true
	}
	s.size++
	return true
}

func (s *valueSet) release() {
	if s.rest != nil {
		clear(s.rest)
		spareSets.Put(s.rest)
	}
}
