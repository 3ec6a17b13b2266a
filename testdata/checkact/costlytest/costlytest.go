// The test of rights has more combinations than a trace can afford, so the trace guesses there.

package costlytest

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

type Rights struct{ Read, Write, List, Share, Move, Copy, Tag, Lock, Print, Sign, Mail bool }

var errRefused = errors.New("refused")

func overlap(a, b Rights) bool {
	if !a.Read && !a.Write && !a.List && !a.Share && !a.Move && !a.Copy && !a.Tag && !a.Lock && !a.Print && !a.Sign && !a.Mail {
		return false
	}
	return a.Read && b.Read || a.Write && b.Write || a.List && b.List || a.Share && b.Share || a.Move && b.Move || a.Copy && b.Copy ||
		a.Tag && b.Tag || a.Lock && b.Lock || a.Print && b.Print || a.Sign && b.Sign || a.Mail && b.Mail
}

// An update by the primary key always finds its row, so whatever follows from its count protects nothing.
func Take(db *sqlx.DB, id int, a, b Rights) error {
	var left int
	if db.Get(&left, "SELECT copies FROM maps WHERE id = $1", id) != nil || left < 1 {
		return errRefused
	}
	n, _ := db.MustExec("UPDATE maps SET copies = copies - 1 WHERE id = $1", id).RowsAffected() // want "limit exceeded"
	if n == 0 || !overlap(a, b) {
		return errRefused
	}
	return nil
}

// This update can miss, and the guess has hidden what then happens.
func Lend(db *sqlx.DB, id int, a, b Rights) error {
	var state string
	if db.Get(&state, "SELECT state FROM atlases WHERE id = $1", id) != nil || state != "in" {
		return errRefused
	}
	n, _ := db.MustExec("UPDATE atlases SET state = 'out' WHERE id = $1 AND state = 'in'", id).RowsAffected()
	if n == 0 {
		a = Rights{}
	}
	if !overlap(a, b) {
		return errRefused
	}
	return nil
}
