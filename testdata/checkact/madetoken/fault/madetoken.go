// The next ticket is made from the clock, and two callers who bring the old one both get a new one.

package madetoken

import (
	"database/sql"
	"errors"
	"strconv"
	"time"
)

var errUsed = errors.New("ticket is used up")

func Renew(db *sql.DB, old string, send func(ticket string)) error {
	var id int
	if err := db.QueryRow("SELECT id FROM kiosks WHERE ticket = $1", old).Scan(&id); err != nil {
		return err
	}
	next := "k" + strconv.FormatInt(time.Now().UnixNano(), 36)
	if _, err := db.Exec("UPDATE kiosks SET ticket = $1 WHERE id = $2", next, id); err != nil { // want "used twice"
		return err
	}
	send(next)
	return nil
}
