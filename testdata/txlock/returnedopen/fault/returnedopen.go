// The function that locks returns its transaction open.

package returnedopen

import (
	"database/sql"
	"errors"
	"sync"
)

type Kiln struct {
	mu sync.Mutex
	db *sql.DB
}

func (k *Kiln) stage(shelf int) (*sql.Tx, error) {
	k.mu.Lock() // want "txlock.*lost update"
	defer k.mu.Unlock()
	tx, err := k.db.Begin()
	if err != nil {
		return nil, err
	}
	var pots int
	if err := tx.QueryRow("SELECT pots FROM shelves WHERE id = ?", shelf).Scan(&pots); err != nil {
		return nil, errors.Join(err, tx.Rollback())
	}
	if _, err := tx.Exec("UPDATE shelves SET pots = ? WHERE id = ?", pots+1, shelf); err != nil {
		return nil, errors.Join(err, tx.Rollback())
	}
	return tx, nil
}

func (k *Kiln) Load(shelf int) error {
	tx, err := k.stage(shelf)
	if err != nil {
		return err
	}
	return tx.Commit()
}
