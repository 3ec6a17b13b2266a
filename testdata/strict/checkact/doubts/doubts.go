// Something in each function may protect it, and the code does not show whether it does. Only -strict reports these.

package doubts

import (
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
)

var errFull = errors.New("full")

// A statement that cannot be read may lock anything.
func Allot(db *sqlx.DB, prelude string, field int) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	tx.MustExec(prelude, field)
	var n int
	if tx.Get(&n, "SELECT count(*) FROM plots WHERE field = $1", field) != nil || n >= 12 {
		return errFull
	}
	tx.MustExec("INSERT INTO plots (field) VALUES ($1)", field) // want "limit exceeded"
	return tx.Commit()
}

// The database may renew the time with each write.
func Like(db *sqlx.DB, id int) error {
	var likes int
	var changed time.Time
	if err := db.QueryRow("SELECT likes, changed FROM pads WHERE id = $1", id).Scan(&likes, &changed); err != nil {
		return err
	}
	result := db.MustExec("UPDATE pads SET likes = $1 WHERE id = $2 AND changed = $3", likes+1, id, changed) // want "lost update"
	if n, _ := result.RowsAffected(); n == 0 {
		return errors.New("try again")
	}
	return nil
}
