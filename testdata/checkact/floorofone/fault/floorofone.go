// Two of a vault's last two keys are revoked at once, and nobody can open it.

package floorofone

import (
	"database/sql"
	"errors"
)

func Revoke(db *sql.DB, vault, key int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var keys int
	if err := tx.QueryRow("SELECT count(*) FROM vault_keys WHERE vault_id = $1", vault).Scan(&keys); err != nil {
		return err
	}
	if keys == 1 {
		return errors.New("the last key must stay")
	}
	if _, err := tx.Exec("DELETE FROM vault_keys WHERE vault_id = $1 AND id = $2", vault, key); err != nil { // want "limit exceeded"
		return err
	}
	return tx.Commit()
}
