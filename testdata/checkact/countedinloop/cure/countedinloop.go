// One lock spans the count and the insert.

package countedinloop

import (
	"database/sql"
	"errors"
	"sync"
)

var mu sync.Mutex

func Book(db *sql.DB, ferry, rider int) error {
	mu.Lock()
	defer mu.Unlock()
	rows, err := db.Query("SELECT id FROM berths WHERE ferry = ?", ferry)
	if err != nil {
		return err
	}
	defer rows.Close()
	taken := 0
	for rows.Next() {
		taken++
	}
	if taken >= 40 {
		return errors.New("full")
	}
	_, err = db.Exec("INSERT INTO berths (ferry, rider) VALUES (?, ?)", ferry, rider)
	return err
}
