// Each function compares a number of rows, and then adds or removes one. None of the comparisons is a limit.

package notalimit

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

// The length tells one from several.
func Sign(db *sqlx.DB, email string) error {
	var ids []int
	if err := db.Select(&ids, "SELECT id FROM signatures WHERE email = $1", email); err != nil {
		return err
	}
	if len(ids) > 1 {
		return errors.New("ambiguous")
	}
	_, err := db.Exec("INSERT INTO signatures (email) VALUES ($1)", email)
	return err
}

// It is compared with the length of another list, which is no setting.
func Reply(db *sqlx.DB, thread int, quoted []int) error {
	var ids []int
	if err := db.Select(&ids, "SELECT id FROM replies WHERE thread = $1", thread); err != nil {
		return err
	}
	if len(ids) > len(quoted) {
		return errors.New("read the rest first")
	}
	_, err := db.Exec("INSERT INTO replies (thread) VALUES ($1)", thread)
	return err
}

// It is one of two ways to the insert, and nobody is refused.
func Sample(db *sqlx.DB, probe int, forced bool) {
	var ids []int
	if db.Select(&ids, "SELECT id FROM samples WHERE probe = $1", probe) != nil {
		return
	}
	if len(ids) < 50 || forced {
		db.Exec("INSERT INTO samples (probe) VALUES ($1)", probe)
	}
}

// It says only that there are as many as the caller has named.
func Drop(db *sqlx.DB, owner, expected int) error {
	var ids []int
	if db.Select(&ids, "SELECT id FROM uploads WHERE owner = $1", owner) != nil || len(ids) < expected {
		return errRefused
	}
	_, err := db.Exec("DELETE FROM uploads WHERE owner = $1", owner)
	return err
}

// A sum must have reached a mark, and the new row only raises it.
func Tip(db *sqlx.DB, fan int) error {
	var given int
	if db.Get(&given, "SELECT sum(cents) FROM tips WHERE fan = $1", fan) != nil || given < 500 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO tips (fan, cents) VALUES ($1, $2)", fan, 500)
	return err
}

// A count must have reached the caller's number, and a new row takes nothing from a count.
func Rate(db *sqlx.DB, critic, level int) error {
	var written int
	if db.Get(&written, "SELECT count(*) FROM ratings WHERE critic = $1", critic) != nil || written < level {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO ratings (critic, level) VALUES ($1, $2)", critic, level)
	return err
}

// The row that is inserted does not hold what the old one was compared with.
func Appeal(db *sqlx.DB, person, age, fee int) error {
	var paid int
	if db.Get(&paid, "SELECT fee FROM appeals WHERE person = $1 ORDER BY id LIMIT 1", person) != nil || paid >= age {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO appeals (person, fee) VALUES ($1, $2)", person, fee)
	return err
}

// Old rows are deleted whenever there are several, which is tidying.
func Save(db *sqlx.DB, doc int) error {
	var ids []int
	if err := db.Select(&ids, "SELECT id FROM autosaves WHERE doc = $1", doc); err != nil {
		return err
	}
	if len(ids) > 1 {
		db.Exec("DELETE FROM autosaves WHERE id = $1", ids[0])
	}
	_, err := db.Exec("INSERT INTO autosaves (doc) VALUES ($1)", doc)
	return err
}

// A count must be exactly one number, which is no edge.
func Second(db *sqlx.DB, motion int) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM backers WHERE motion = $1", motion) != nil || n != 3 {
		return errRefused
	}
	_, err := db.Exec("DELETE FROM backers WHERE motion = $1", motion)
	return err
}

// A sum must be under a mark, and the new row lowers it.
func Credit(db *sqlx.DB, client, cents int) error {
	var owed int
	if db.Get(&owed, "SELECT sum(cents) FROM dues WHERE client = $1 AND kind = 'bill'", client) != nil || owed < cents {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO dues (client, kind, cents) VALUES ($1, 'offer', $2)", client, cents)
	return err
}

// Rows are also deleted on request, so the count alone decides nothing.
func Snap(db *sqlx.DB, disk int, tidy bool) error {
	var n int
	if err := db.Get(&n, "SELECT count(*) FROM snapshots WHERE disk = $1", disk); err != nil {
		return err
	}
	if n >= 10 || tidy {
		db.Exec("DELETE FROM snapshots WHERE disk = $1 AND stale", disk)
	}
	_, err := db.Exec("INSERT INTO snapshots (disk) VALUES ($1)", disk)
	return err
}

// The database changes the number in a way that has no direction.
func Flag(db *sqlx.DB, id int) error {
	var bits int
	if db.Get(&bits, "SELECT bits FROM masks WHERE id = $1", id) != nil || bits > 255 {
		return errRefused
	}
	_, err := db.Exec("UPDATE masks SET bits = bits | 4 WHERE id = $1", id)
	return err
}

// A count must be under a mark, and a row leaves it.
func Unpin(db *sqlx.DB, board, id int) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM clips WHERE board = $1", board) != nil || n > 500 {
		return errRefused
	}
	_, err := db.Exec("DELETE FROM clips WHERE board = $1 AND id = $2", board, id)
	return err
}

// A count must be under a mark, and a row is only changed.
func Star(db *sqlx.DB, album, id int) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM photos WHERE album = $1", album) != nil || n > 500 {
		return errRefused
	}
	_, err := db.Exec("UPDATE photos SET starred = true WHERE album = $1 AND id = $2", album, id)
	return err
}

// The floor is one of several ways to the delete.
func Thin(db *sqlx.DB, page, id int, force bool) error {
	var ids []int
	if db.Select(&ids, "SELECT id FROM versions WHERE page = $1", page) != nil || (len(ids) < 3 && !force) {
		return errRefused
	}
	_, err := db.Exec("DELETE FROM versions WHERE page = $1 AND id = $2", page, id)
	return err
}
