package finding

import (
	"cmp"
	"slices"
)

// StoreCall is a place where the code calls a database or a key-value store, and what became of it.
type StoreCall struct {
	Pos    Pos
	Status Status
	// Cause and Detail are set for an Unjudged call. Detail is a short clause, such as "the catalog lacks example.com/x".
	Cause  Cause
	Detail string
	// Callers lists the packages through which a trace has come to it.
	Callers []string
}

// JoinCallers lists the packages of two lists, which it never changes.
func JoinCallers(a, b []string) []string {
	for _, pkgPath := range b {
		if !slices.Contains(a, pkgPath) {
			a = append(slices.Clip(a), pkgPath)
		}
	}
	return a
}

// Status says how far the analysis of a store call got. Where programs disagree, the greater one holds.
type Status uint8

// The statuses of a store call.
const (
	Dead     Status = iota // nothing can call it, or every caller rules out its branch
	SetUp                  // it runs only before the program serves, so it has no rival
	Unjudged               // it may run while serving, and the rules could not look at it
	Judged                 // the rules looked at it
)

// Cause says why a store call is Unjudged.
type Cause uint8

// The causes. The zero value is for the calls that are not Unjudged.
const (
	UnknownLibrary Cause = iota + 1 // the catalog does not describe the function that is called
	UnreadText                      // its SQL or Lua could not be read
	Unreached                       // no entry was seen to reach it
	OverBudget                      // the traces that lead to it were cut short
)

// String describes the cause in a few words.
func (c Cause) String() string {
	return [...]string{"", "unknown library", "unread SQL or Lua", "no entry reaches it", "over budget"}[c]
}

// MergeStoreCalls sorts calls in place by position, and keeps the greatest status at each.
func MergeStoreCalls(calls []StoreCall) []StoreCall {
	slices.SortFunc(calls, func(a, b StoreCall) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(b.Status, a.Status), cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Detail, b.Detail))
	})
	for i := len(calls) - 1; i > 0; i-- {
		if first := &calls[i-1]; first.Pos == calls[i].Pos {
			first.Callers = JoinCallers(first.Callers, calls[i].Callers)
		}
	}
	return slices.CompactFunc(calls, func(a, b StoreCall) bool { return a.Pos == b.Pos })
}
