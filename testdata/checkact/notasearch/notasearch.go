// Each function looks through rows and then writes one. It is not making sure that what it writes is new.

package notasearch

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

type Slot struct {
	ID, Starts, Ends int
	Name, Kind       string
}

// It compares one value, and stores another.
func Name(db *sqlx.DB, day int, banned, name string) error {
	var slots []Slot
	if err := db.Select(&slots, "SELECT id, name FROM talks WHERE day = $1", day); err != nil {
		return err
	}
	for _, slot := range slots {
		if slot.Name == banned {
			return errRefused
		}
	}
	_, err := db.Exec("INSERT INTO talks (day, name) VALUES ($1, $2)", day, name)
	return err
}

// It wants to find the value, and adds one more of it.
func Repeat(db *sqlx.DB, day int, name string) error {
	var slots []Slot
	if err := db.Select(&slots, "SELECT id, name FROM shows WHERE day = $1", day); err != nil {
		return err
	}
	for _, slot := range slots {
		if slot.Name == name {
			_, err := db.Exec("INSERT INTO shows (day, name) VALUES ($1, $2)", day, name)
			return err
		}
	}
	return errRefused
}

// It marks the rows that lack a constant, by their group.
func Tidy(db *sqlx.DB, day int) error {
	var slots []Slot
	if err := db.Select(&slots, "SELECT id, kind FROM breaks WHERE day = $1", day); err != nil {
		return err
	}
	for _, slot := range slots {
		if slot.Kind != "short" {
			db.Exec("UPDATE breaks SET kind = 'short' WHERE day = $1", day)
		}
	}
	return nil
}

// It compares a bound with something that the new row does not hold.
func Plan(db *sqlx.DB, day, curfew, starts, ends int) error {
	var slots []Slot
	if err := db.Select(&slots, "SELECT id, starts, ends FROM gigs WHERE day = $1", day); err != nil {
		return err
	}
	for _, slot := range slots {
		if slot.Ends < curfew {
			return errRefused
		}
	}
	_, err := db.Exec("INSERT INTO gigs (day, starts, ends) VALUES ($1, $2, $3)", day, starts, ends)
	return err
}

// It looks for an overlap only to save a row, and tells nobody.
func Cover(db *sqlx.DB, day, starts, ends int) {
	var slots []Slot
	db.Select(&slots, "SELECT id, starts, ends FROM covers WHERE day = $1", day)
	for _, slot := range slots {
		if starts < slot.Ends {
			return
		}
	}
	db.Exec("INSERT INTO covers (day, starts, ends) VALUES ($1, $2, $3)", day, starts, ends)
}

// The rows that it searches for an overlap are of another kind.
func Wish(db *sqlx.DB, day, starts, ends int) error {
	var slots []Slot
	if err := db.Select(&slots, "SELECT id, starts, ends FROM courts WHERE day = $1 AND kind = 'booked'", day); err != nil {
		return err
	}
	for _, slot := range slots {
		if starts < slot.Ends && ends > slot.Starts {
			return errRefused
		}
	}
	_, err := db.Exec("INSERT INTO courts (day, kind, starts, ends) VALUES ($1, 'wish', $2, $3)", day, starts, ends)
	return err
}
