// The rows that fill the slice are locked.

package filledslice

import (
	"database/sql"
	"errors"
)

type bin struct{ id, units int }

func Pick(db *sql.DB, item string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	rows, err := tx.Query("SELECT id, units FROM bins WHERE item = $1 FOR UPDATE", item)
	if err != nil {
		return err
	}
	defer rows.Close()
	var found []bin
	for rows.Next() {
		var b bin
		if err := rows.Scan(&b.id, &b.units); err != nil {
			return err
		}
		found = append(found, b)
	}
	bins := make([]*bin, len(found))
	for i := range found {
		bins[i] = &found[i]
	}
	if len(bins) == 0 || bins[0].units < 1 {
		return errors.New("none left")
	}
	if _, err := tx.Exec("UPDATE bins SET units = units - 1 WHERE id = $1", bins[0].id); err != nil {
		return err
	}
	return tx.Commit()
}
