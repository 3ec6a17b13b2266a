// A stored secret is only looked at if there is one. A new one does not turn the next caller away.

package looseguard

import (
	"database/sql"
	"errors"
	"strings"
)

func Replace(db *sql.DB, id int, secret string) error {
	var old string
	if err := db.QueryRow("SELECT secret FROM vaults WHERE id = $1", id).Scan(&old); err != nil {
		return err
	}
	if old != "" && !strings.HasPrefix(old, "v1:") {
		return errors.New("unknown format")
	}
	_, err := db.Exec("UPDATE vaults SET secret = $1 WHERE id = $2", secret, id)
	return err
}
