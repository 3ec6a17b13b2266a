// The UPDATE names the old token, and its count is tested.

package rotatedtoken

import (
	"crypto/rand"
	"database/sql"
	"errors"
)

func Refresh(db *sql.DB, old string) (string, error) {
	var id int
	if err := db.QueryRow("SELECT id FROM logins WHERE secret = ?", old).Scan(&id); err != nil {
		return "", err
	}
	next := rand.Text()
	result, err := db.Exec("UPDATE logins SET secret = ? WHERE id = ? AND secret = ?", next, id, old)
	if err != nil {
		return "", err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return "", errors.New("already used")
	}
	return next, nil
}
