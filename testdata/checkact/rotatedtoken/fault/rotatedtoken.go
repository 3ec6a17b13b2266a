// Two callers bring one token, and each gets a new one.

package rotatedtoken

import (
	"crypto/rand"
	"database/sql"
)

func Refresh(db *sql.DB, old string) (string, error) {
	var id int
	if err := db.QueryRow("SELECT id FROM logins WHERE secret = ?", old).Scan(&id); err != nil {
		return "", err
	}
	next := rand.Text()
	if _, err := db.Exec("UPDATE logins SET secret = ? WHERE id = ?", next, id); err != nil { // want `used twice`
		return "", err
	}
	return next, nil
}
