// A loop loads the balances, and the test reads one by a constant index.

package filledarray

import (
	"database/sql"
	"errors"
)

func Transfer(db *sql.DB, from, to, cents int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	ids := []int{from, to}
	var balances [2]int
	for i := 0; i < len(ids); i++ {
		if err := tx.QueryRow("SELECT cents FROM purses WHERE id = $1", ids[i]).Scan(&balances[i]); err != nil {
			return err
		}
	}
	if balances[0] < cents {
		return errors.New("not covered")
	}
	if _, err := tx.Exec("UPDATE purses SET cents = cents - $1 WHERE id = $2", cents, from); err != nil { // want "limit exceeded"
		return err
	}
	if _, err := tx.Exec("UPDATE purses SET cents = cents + $1 WHERE id = $2", cents, to); err != nil {
		return err
	}
	return tx.Commit()
}
