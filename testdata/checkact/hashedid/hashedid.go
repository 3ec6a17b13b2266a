// The primary key is made from what was looked for, and the insert counts on it.

package hashedid

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
)

func Add(db *sql.DB, show, guid string) error {
	var id string
	if db.QueryRow("SELECT id FROM episodes WHERE show = $1 AND guid = $2", show, guid).Scan(&id) == nil {
		return nil
	}
	sum := sha256.Sum256([]byte(show + "/" + guid))
	_, err := db.Exec("INSERT INTO episodes (id, show, guid) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", hex.EncodeToString(sum[:]), show, guid)
	return err
}
