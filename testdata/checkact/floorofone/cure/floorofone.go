// The vault's row is locked before its keys are counted.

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
	if _, err := tx.Exec("SELECT 1 FROM vaults WHERE id = $1 FOR UPDATE", vault); err != nil {
		return err
	}
	var keys int
	if err := tx.QueryRow("SELECT count(*) FROM vault_keys WHERE vault_id = $1", vault).Scan(&keys); err != nil {
		return err
	}
	if keys == 1 {
		return errors.New("the last key must stay")
	}
	if _, err := tx.Exec("DELETE FROM vault_keys WHERE vault_id = $1 AND id = $2", vault, key); err != nil {
		return err
	}
	return tx.Commit()
}
