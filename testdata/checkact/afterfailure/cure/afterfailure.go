// Only the caller who changes the letter's state gives the postage back.

package afterfailure

import (
	"database/sql"
	"net/http"
)

func Post(db *sql.DB, letter, sender int, url string) error {
	var state string
	if err := db.QueryRow("SELECT state FROM letters WHERE id = $1", letter).Scan(&state); err != nil {
		return err
	}
	if state != "queued" {
		return nil
	}
	resp, err := http.Get(url)
	if err == nil {
		return resp.Body.Close()
	}
	res, err := db.Exec("UPDATE letters SET state = 'failed' WHERE id = $1 AND state = 'queued'", letter)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return err
	}
	_, err = db.Exec("UPDATE senders SET stamps = stamps + 1 WHERE id = $1", sender)
	return err
}
