// Two functions write one table, each under a lock of its own. Neither changes what the other has checked.

package unlikerivals

import (
	"errors"
	"sync"

	"github.com/jmoiron/sqlx"
)

var (
	errRefused        = errors.New("refused")
	byEmail, byPhone  sync.Mutex
	forSeats, forBags sync.Mutex
)

// They look for different keys.
func AddByEmail(db *sqlx.DB, email string) error {
	byEmail.Lock()
	defer byEmail.Unlock()
	var n int
	if db.Get(&n, "SELECT count(*) FROM leads WHERE email = $1", email) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO leads (email) VALUES ($1)", email)
	return err
}

func AddByPhone(db *sqlx.DB, phone string) error {
	byPhone.Lock()
	defer byPhone.Unlock()
	var n int
	if db.Get(&n, "SELECT count(*) FROM leads WHERE phone = $1", phone) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO leads (phone) VALUES ($1)", phone)
	return err
}

// They revise different columns.
func AddSeat(db *sqlx.DB, id int) error {
	forSeats.Lock()
	defer forSeats.Unlock()
	var seats int
	if err := db.Get(&seats, "SELECT seats FROM trips WHERE id = $1", id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE trips SET seats = $1 WHERE id = $2", seats+1, id)
	return err
}

func AddBag(db *sqlx.DB, id int) error {
	forBags.Lock()
	defer forBags.Unlock()
	var bags int
	if err := db.Get(&bags, "SELECT bags FROM trips WHERE id = $1", id); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE trips SET bags = $1 WHERE id = $2", bags+1, id)
	return err
}
