package rule

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/suppress"
)

// Result is what a rule's analyzer returns for one package, as a *Result that is never nil.
// It is plain data without absolute paths, so a driver may cache it with encoding/gob.
type Result struct {
	Findings []finding.Finding // to be reported
	Silenced []finding.Place   // by an ignore comment, also where it would take -strict to report them
	Accepted []finding.Place   // by the baseline
	// Skipped, StoreCalls and Unmatched describe the whole program, so every rule's result repeats them.
	Skipped    []finding.Skip
	StoreCalls []finding.StoreCall
	Unmatched  []config.Function // declared functions that only another program can match
	// Gap is what go vet and golangci-lint say if too little of this program was judged. The command counts for itself.
	Gap string
	// Ignores lists the racevet:ignore comments in the code that the rule judged.
	Ignores []suppress.Ignore
}

// Add appends the lists of another result, but for Unmatched and Gap. Compact then removes the repeats.
func (r *Result) Add(other *Result) {
	r.Findings = append(r.Findings, other.Findings...)
	r.Silenced = append(r.Silenced, other.Silenced...)
	r.Accepted = append(r.Accepted, other.Accepted...)
	r.Skipped = append(r.Skipped, other.Skipped...)
	r.StoreCalls = append(r.StoreCalls, other.StoreCalls...)
	r.Ignores = append(r.Ignores, other.Ignores...)
}

// Compact sorts the lists by position and leaves each entry once.
func (r *Result) Compact() {
	r.Findings, r.Silenced, r.Accepted = finding.Merge(r.Findings), finding.Merge(r.Silenced), finding.Merge(r.Accepted)
	r.Skipped = distinct(r.Skipped, func(a, b finding.Skip) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Reason, b.Reason)) })
	r.StoreCalls = finding.MergeStoreCalls(r.StoreCalls)
	r.Ignores = distinct(r.Ignores, func(a, b suppress.Ignore) int { return a.Pos.Compare(b.Pos) })
}

func distinct[T any](list []T, compare func(a, b T) int) []T {
	slices.SortFunc(list, compare)
	return slices.CompactFunc(list, func(a, b T) bool { return compare(a, b) == 0 })
}
