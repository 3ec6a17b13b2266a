// A row's status is set on every path. That is right for the one in which it waits for work.

package rowstatus

import (
	"database/sql"
	"errors"
)

func Convert(db *sql.DB, id int, convert func() error) error {
	if _, err := db.Exec("UPDATE videos SET stage = 'running' WHERE id = ? AND stage = 'new'", id); err != nil {
		return err
	}
	defer db.Exec("UPDATE videos SET stage = 'playable' WHERE id = ?", id) // want "sets videos.stage"
	return convert()
}

func Drive(db *sql.DB, id int, drive func() error) error {
	if _, err := db.Exec("UPDATE vans SET stage = 'away' WHERE id = ? AND stage = 'parked'", id); err != nil {
		return err
	}
	defer db.Exec("UPDATE vans SET stage = 'parked' WHERE id = ?", id)
	return drive()
}

func Submit(db *sql.DB, id int, accepted func() bool) (err error) {
	defer func() {
		if err != nil {
			db.Exec("UPDATE orders SET stage = 'withdrawn' WHERE id = ?", id)
		}
	}()
	if !accepted() {
		return errors.New("not accepted")
	}
	return nil
}

func Redeem(db *sql.DB, code string, admit func() error) error {
	defer db.Exec("UPDATE codes SET tried = true WHERE code = ?", code)
	return admit()
}

func Work(db *sql.DB, ids <-chan int, print func() error) {
	for id := range ids {
		_ = printOne(db, id, print)
	}
}

func printOne(db *sql.DB, id int, print func() error) error {
	defer db.Exec("UPDATE labels SET stage = 'printed' WHERE id = ?", id) // want "sets labels.stage"
	return print()
}
