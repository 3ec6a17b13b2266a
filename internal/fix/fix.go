// Package fix turns a finding's mechanical cure into edits of its source file.
//
// It reads the syntax of that one file. Where that cannot show a cure to be safe, it offers none.
package fix

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/finding"
)

// Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	Start, End int
	Text       string
}

var cures = map[finding.FixKind]func(*source, *finding.Fix) []Edit{
	finding.FixContinue:     (*source).continueLoop,
	finding.FixPublishLast:  (*source).publishLast,
	finding.FixNamedColumns: (*source).nameColumns,
	finding.FixResetDerived: (*source).resetDerived,
	finding.FixUseTx:        (*source).useTx,
	finding.FixLoadOrStore:  (*source).loadOrStore,
}

// Edits returns the edits that cure f in src, the content of the file that holds f.Fix.At.
// They are sorted and do not overlap. It returns nil where no cure is safe to offer.
func Edits(f finding.Finding, filename string, src []byte) []Edit {
	if f.Fix == nil || cures[f.Fix.Kind] == nil {
		return nil
	}
	s, err := parse(filename, src)
	if err != nil {
		return nil
	}
	edits := cures[f.Fix.Kind](s, f.Fix)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	return edits
}
