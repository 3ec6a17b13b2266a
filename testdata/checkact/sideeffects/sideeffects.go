// Two callers can both find the flag clear and both set it. What else they do is not an effect that the test admits.

package sideeffects

import (
	"crypto/rand"
	"net/http"
	"strings"
	"sync"

	"github.com/jmoiron/sqlx"
)

// Whoever deletes a row by its id may tell others of it twice.
func Remove(db *sqlx.DB, id int, hook string) error {
	var title string
	if err := db.Get(&title, "SELECT title FROM boards WHERE id = $1", id); err != nil {
		return err
	}
	if _, err := db.Exec("DELETE FROM boards WHERE id = $1", id); err != nil {
		return err
	}
	go http.Post(hook, "text/plain", strings.NewReader(title))
	return nil
}

// The deferred work is clean-up.
func Finish(db *sqlx.DB, id int) error {
	var done bool
	if err := db.Get(&done, "SELECT done FROM chores WHERE id = $1", id); err != nil || done {
		return err
	}
	defer db.Exec("INSERT INTO timings (chore) VALUES ($1)", id)
	_, err := db.Exec("UPDATE chores SET done = true WHERE id = $1", id)
	return err
}

// The function that holds the test and the write has done once it returns. What its caller goes on to do is the caller's own.
func Send(db *sqlx.DB, phone string) error {
	if dropCode(db, phone) != nil {
		return nil
	}
	_, err := db.Exec("INSERT INTO texts (phone) VALUES ($1)", phone)
	return err
}

func dropCode(db *sqlx.DB, phone string) error {
	var id int
	if err := db.Get(&id, "SELECT id FROM codes WHERE phone = $1", phone); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM codes WHERE id = $1", id)
	return err
}

// The outside work is part of the helper that makes the write.
func Publish(db *sqlx.DB, id int, cdn string) error {
	var live bool
	if err := db.Get(&live, "SELECT live FROM pages WHERE id = $1", id); err != nil || live {
		return err
	}
	return setLive(db, id, cdn)
}

func setLive(db *sqlx.DB, id int, cdn string) error {
	_, err := db.Exec("UPDATE pages SET live = true WHERE id = $1", id)
	http.Post(cdn, "text/plain", strings.NewReader("purge"))
	return err
}

// The second secret goes to the same table, and replaces the first as a later call's would.
func Activate(db *sqlx.DB, id int) error {
	var active bool
	if err := db.Get(&active, "SELECT active FROM tenants WHERE id = $1", id); err != nil || active {
		return err
	}
	db.Exec("UPDATE tenants SET etag = $1 WHERE id = $2", rand.Text(), id)
	_, err := db.Exec("UPDATE tenants SET active = true WHERE id = $1", id)
	return err
}

var warmed sync.Once

// The row is added within a Once, so only one caller adds it.
func Enable(db *sqlx.DB, id int) error {
	var on bool
	if err := db.Get(&on, "SELECT enabled FROM features WHERE id = $1", id); err != nil || on {
		return err
	}
	warmed.Do(func() { db.Exec("INSERT INTO launches (feature) VALUES ($1)", id) })
	_, err := db.Exec("UPDATE features SET enabled = true WHERE id = $1", id)
	return err
}
