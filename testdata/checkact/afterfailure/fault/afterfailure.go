// The act is reached only where a delivery fails, and two failures both give the postage back.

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
	if _, err := db.Exec("UPDATE letters SET state = 'failed' WHERE id = $1", letter); err != nil { // want "used twice"
		return err
	}
	_, err = db.Exec("UPDATE senders SET stamps = stamps + 1 WHERE id = $1", sender)
	return err
}
