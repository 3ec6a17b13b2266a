// Each path keeps out only its own kind.

package twolocks

import (
	"database/sql"
	"errors"
	"sync"
)

var online, atDoor sync.Mutex

func Sell(db *sql.DB, show int) error {
	online.Lock()
	defer online.Unlock()
	var sold int
	if err := db.QueryRow("SELECT count(*) FROM stubs WHERE show_id = ?", show).Scan(&sold); err != nil {
		return err
	}
	if sold >= 200 {
		return errors.New("sold out")
	}
	_, err := db.Exec("INSERT INTO stubs (show_id, channel) VALUES (?, 'web')", show) // want `is not under .*limit exceeded`
	return err
}

func Admit(db *sql.DB, show int) error {
	atDoor.Lock()
	defer atDoor.Unlock()
	var sold int
	if err := db.QueryRow("SELECT count(*) FROM stubs WHERE show_id = ?", show).Scan(&sold); err != nil {
		return err
	}
	if sold >= 200 {
		return errors.New("sold out")
	}
	_, err := db.Exec("INSERT INTO stubs (show_id, channel) VALUES (?, 'door')", show) // want `is not under .*limit exceeded`
	return err
}
