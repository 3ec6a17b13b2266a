// The UPDATE repeats the old ticket, and its count is tested.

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
	res, err := db.Exec("UPDATE kiosks SET ticket = $1 WHERE id = $2 AND ticket = $3", next, id, old)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return errors.Join(err, errUsed)
	}
	send(next)
	return nil
}
