// Each UPDATE has a condition and its count is looked at. But the row still meets the condition after a rival's UPDATE.

package vainconditions

import (
	"crypto/rand"
	"database/sql"
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

func changed(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}

func Rotate(db *sqlx.DB, id int, token string) error {
	var stored string
	if db.Get(&stored, "SELECT token FROM grants WHERE id = $1", id) != nil || stored != token {
		return errRefused
	}
	return changed(db.Exec("UPDATE grants SET token = $1 WHERE id = $2 AND token IS NOT NULL", rand.Text(), id)) // want "used twice"
}

func Ship(db *sqlx.DB, id int) error {
	var state string
	if db.Get(&state, "SELECT state FROM orders WHERE id = $1", id) != nil || state != "paid" {
		return errRefused
	}
	return changed(db.Exec("UPDATE orders SET state = 'shipped' WHERE id = $1 AND state <> 'cancelled'", id)) // want "used twice"
}

func Board(db *sqlx.DB, id int) error {
	var aboard int
	if db.Get(&aboard, "SELECT aboard FROM ferries WHERE id = $1", id) != nil || aboard >= 40 {
		return errRefused
	}
	return changed(db.Exec("UPDATE ferries SET aboard = aboard + 1 WHERE id = $1 AND aboard >= 0", id)) // want "limit exceeded"
}

func Pack(db *sqlx.DB, id int) error {
	var state string
	if db.Get(&state, "SELECT state FROM crates WHERE id = $1", id) != nil || state != "open" {
		return errRefused
	}
	return changed(db.Exec("UPDATE crates SET state = 'packed' WHERE id = $1 AND state IN ('open', 'packed')", id)) // want "used twice"
}

// The condition is about the arguments alone. The rest of the statement is known, and is judged.
func Draw(db *sqlx.DB, id, litres int) error {
	var left int
	if db.Get(&left, "SELECT litres FROM wells WHERE id = $1", id) != nil || left < litres {
		return errRefused
	}
	return changed(db.Exec("UPDATE wells SET litres = litres - $2 WHERE id = $1 AND $2 > 0", id, litres)) // want "limit exceeded"
}
