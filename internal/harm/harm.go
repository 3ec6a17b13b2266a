// Package harm says whether a fault is worth a ticket, and so an error, or only a warning.
//
// Every fault that comes here is real. Its witness shows how much is lost, and how easily:
//
//	an error                                      a warning
//	a limit on stored data is broken              a limit in memory is passed for an instant
//	something is granted or paid twice            both callers write the same value
//	a row is stored twice                         two rows get one place in a list
//	a count or a merged value loses a change      two toggles collapse into one
//	slow work lies between a load and its save    nothing does
//	the damage stays                              an expiry or a retry heals it
//
// race.go ranks checks and acts, writeback.go write-backs, and failure.go the faults of one actor.
// Where the structure does not tell, names do: words.go has them.
package harm

import "github.com/racevet/racevet/internal/finding"

func errorIf(serious bool) finding.Level {
	if serious {
		return finding.Error
	}
	return finding.Warning
}
