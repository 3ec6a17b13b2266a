// A loop fills the slice, and the test reads it by a constant index.

package filledslice

import (
	"database/sql"
	"errors"
)

func Pick(db *sql.DB, item string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	rows, err := tx.Query("SELECT units FROM bins WHERE item = $1 ORDER BY shelf LIMIT 2", item)
	if err != nil {
		return err
	}
	defer rows.Close()
	units := make([]int, 2)
	for shelf := 0; rows.Next(); shelf++ {
		var n int
		if err := rows.Scan(&n); err != nil {
			return err
		}
		units[shelf] = n
	}
	if units[0] < 1 {
		return errors.New("the front shelf is empty")
	}
	if _, err := tx.Exec("UPDATE bins SET units = units - 1 WHERE item = $1 AND shelf = 0", item); err != nil { // want "limit exceeded"
		return err
	}
	return tx.Commit()
}
