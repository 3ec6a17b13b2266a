package rule

import (
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/suppress"
)

// Result is what a rule's analyzer returns for one package, as a *Result that is never nil.
// It is plain data without absolute paths, so a driver may cache it with encoding/gob.
type Result struct {
	Findings []finding.Finding // to be reported
	Silenced []finding.Finding // by an ignore comment
	Accepted []finding.Finding // by the baseline
	// Skipped, Blind and StoreCalls describe the whole program, so every rule's result repeats them.
	Skipped    []finding.Skip
	Blind      []finding.Blind
	StoreCalls int
	// Ignores lists the racevet:ignore comments in the code that the rule judged.
	Ignores []suppress.Ignore
}
