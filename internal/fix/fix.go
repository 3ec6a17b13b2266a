// Package fix turns a finding's mechanical cure into edits of its source file.
package fix

import "github.com/racevet/racevet/internal/finding"

// Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	Start, End int
	Text       string
}

// Edits returns the edits that cure f in src, the content of the file that holds f.Fix.At.
// They are sorted and do not overlap. It returns nil where no cure is safe to offer.
func Edits(f finding.Finding, filename string, src []byte) []Edit {
	return nil
}
