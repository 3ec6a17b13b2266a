// Each function inserts a row that its own look-up would not find. So a second caller in turn would insert one too.

package unmatchedinsert

import (
	"crypto/rand"
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

// The insert leaves out the column that was looked up.
func Comment(db *sqlx.DB, author int, text string) error {
	var flagged int
	if db.Get(&flagged, "SELECT count(*) FROM comments WHERE flagged_for = $1", author) != nil || flagged > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO comments (author, body) VALUES ($1, $2)", author, text)
	return err
}

// It stores another constant.
func Warn(db *sqlx.DB, member int) error {
	var bans int
	if db.Get(&bans, "SELECT count(*) FROM sanctions WHERE member = $1 AND kind = 'ban'", member) != nil || bans > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO sanctions (member, kind) VALUES ($1, 'warning')", member)
	return err
}

// The code has ruled that constant out.
func Track(db *sqlx.DB, parcel int, step string) error {
	if step == "delivered" {
		return errRefused
	}
	var done int
	if db.Get(&done, "SELECT count(*) FROM scans WHERE parcel = $1 AND step = 'delivered'", parcel) != nil || done > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO scans (parcel, step) VALUES ($1, $2)", parcel, step)
	return err
}

// It leaves the column blank.
func Post(db *sqlx.DB, moderator int, text string) error {
	var waiting int
	if db.Get(&waiting, "SELECT count(*) FROM posts WHERE reviewer = $1", moderator) != nil || waiting > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO posts (reviewer, body) VALUES ($1, $2)", 0, text)
	return err
}

// It stores a random value.
func Visit(db *sqlx.DB, cookie string) error {
	var known int
	if err := db.Get(&known, "SELECT count(*) FROM visits WHERE cookie = $1", cookie); err != nil || known > 0 {
		return err
	}
	_, err := db.Exec("INSERT INTO visits (cookie) VALUES ($1)", rand.Text())
	return err
}

// It stores the id of a row that it has just made.
func Refill(db *sqlx.DB, cart int) error {
	var lines, made int
	if err := db.Get(&lines, "SELECT count(*) FROM lines WHERE cart = $1", cart); err != nil || lines > 0 {
		return err
	}
	if err := db.QueryRow("INSERT INTO carts (state) VALUES ('new') RETURNING id").Scan(&made); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO lines (cart) VALUES ($1)", made)
	return err
}

// It stores somebody else: the one who reports must have no strike, and the author gets one.
func Report(db *sqlx.DB, reporter, review int) error {
	var strikes, author int
	if db.Get(&strikes, "SELECT count(*) FROM strikes WHERE member = $1", reporter) != nil || strikes > 0 {
		return errRefused
	}
	if err := db.Get(&author, "SELECT author FROM reviews WHERE id = $1", review); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO strikes (member) VALUES ($1)", author)
	return err
}

// The rows that are counted are of another kind.
func Draft(db *sqlx.DB, author int) error {
	var published int
	if db.Get(&published, "SELECT count(*) FROM articles WHERE author = $1 AND state = 'published'", author) != nil || published >= 20 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO articles (author, state) VALUES ($1, 'draft')", author)
	return err
}

// So are the rows that are searched.
func Propose(db *sqlx.DB, board int, name string) error {
	var names []string
	if err := db.Select(&names, "SELECT name FROM tags WHERE board = $1 AND state = 'approved'", board); err != nil {
		return err
	}
	for _, taken := range names {
		if taken == name {
			return errRefused
		}
	}
	_, err := db.Exec("INSERT INTO tags (board, name, state) VALUES ($1, $2, 'proposed')", board, name)
	return err
}

// And those whose highest number is taken.
func Quote(db *sqlx.DB, customer int) error {
	var last int
	if err := db.Get(&last, "SELECT max(number) FROM papers WHERE customer = $1 AND kind = 'invoice'", customer); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO papers (customer, kind, number) VALUES ($1, 'quote', $2)", customer, last+1)
	return err
}

// And those that a subquery looks for.
func Remind(db *sqlx.DB, bill int) error {
	_, err := db.Exec(`INSERT INTO letters (bill, kind) SELECT $1, 'reminder'
		WHERE NOT EXISTS (SELECT 1 FROM letters WHERE bill = $1 AND kind = 'receipt')`, bill)
	return err
}
