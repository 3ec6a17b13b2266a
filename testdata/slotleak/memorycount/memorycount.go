// A count in memory that nothing gives back meters attempts, and is no stock.

package memorycount

import (
	"database/sql"
	"errors"
	"sync/atomic"
)

var tries atomic.Int32

func Sign(db *sql.DB, name string) error {
	if tries.Add(1) > 100 {
		return errors.New("too many")
	}
	_, err := db.Exec("INSERT INTO signatures (name) VALUES ($1)", name)
	return err
}
