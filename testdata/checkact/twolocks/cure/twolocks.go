// Both paths take one lock.

package twolocks

import (
	"database/sql"
	"errors"
	"sync"
)

var admissions sync.Mutex

func Sell(db *sql.DB, show int) error {
	admissions.Lock()
	defer admissions.Unlock()
	var sold int
	if err := db.QueryRow("SELECT count(*) FROM stubs WHERE show_id = ?", show).Scan(&sold); err != nil {
		return err
	}
	if sold >= 200 {
		return errors.New("sold out")
	}
	_, err := db.Exec("INSERT INTO stubs (show_id, channel) VALUES (?, 'web')", show)
	return err
}

func Admit(db *sql.DB, show int) error {
	admissions.Lock()
	defer admissions.Unlock()
	var sold int
	if err := db.QueryRow("SELECT count(*) FROM stubs WHERE show_id = ?", show).Scan(&sold); err != nil {
		return err
	}
	if sold >= 200 {
		return errors.New("sold out")
	}
	_, err := db.Exec("INSERT INTO stubs (show_id, channel) VALUES (?, 'door')", show)
	return err
}
