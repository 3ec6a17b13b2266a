// Each function tests a column and then writes it. The new value passes the test as well, so a second caller in turn goes on too.

package stillpasses

import (
	"crypto/rand"
	"errors"
	"strings"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

// The value that was matched is stored again.
func Confirm(db *sqlx.DB, id int, email string) error {
	var stored string
	if db.Get(&stored, "SELECT email FROM readers WHERE id = $1", id) != nil || stored != email {
		return errRefused
	}
	_, err := db.Exec("UPDATE readers SET email = $1, confirmed = true WHERE id = $2", email, id)
	return err
}

// The column must differ from one value, and is given another.
func Assign(db *sqlx.DB, id, caller, agent int) error {
	var current int
	if db.Get(&current, "SELECT agent FROM cases WHERE id = $1", id) != nil || current == caller {
		return errRefused
	}
	_, err := db.Exec("UPDATE cases SET agent = $1 WHERE id = $2", agent, id)
	return err
}

// It must be filled, and is filled anew.
func ChangePhone(db *sqlx.DB, id int, phone string) error {
	var current string
	if db.Get(&current, "SELECT phone FROM clients WHERE id = $1", id) != nil || current == "" {
		return errRefused
	}
	_, err := db.Exec("UPDATE clients SET phone = $1 WHERE id = $2", phone, id)
	return err
}

// It must not be in one state, and is given one that the code has told from that.
func Move(db *sqlx.DB, id int, state string) error {
	if state == "closed" {
		return errRefused
	}
	var current string
	if db.Get(&current, "SELECT state FROM tickets WHERE id = $1", id) != nil || current == "closed" {
		return errRefused
	}
	_, err := db.Exec("UPDATE tickets SET state = $1 WHERE id = $2", state, id)
	return err
}

// It must be in one state, and the caller may well choose that one again.
func Edit(db *sqlx.DB, id int, text, state string) error {
	var current string
	if db.Get(&current, "SELECT state FROM essays WHERE id = $1", id) != nil || current != "draft" {
		return errRefused
	}
	_, err := db.Exec("UPDATE essays SET body = $1, state = $2 WHERE id = $3", text, state, id)
	return err
}

// A library judges the old value, and has not been shown the new one.
func Relink(db *sqlx.DB, id int, link string) error {
	var current string
	if db.Get(&current, "SELECT link FROM banners WHERE id = $1", id) != nil || !strings.HasPrefix(current, "https:") {
		return errRefused
	}
	_, err := db.Exec("UPDATE banners SET link = $1 WHERE id = $2", link, id)
	return err
}

// The row is found by a token, which the write leaves alone.
func Greet(db *sqlx.DB, token string) error {
	var id int
	if err := db.Get(&id, "SELECT id FROM invites WHERE token = $1 AND opened = false", token); err != nil {
		return nil
	}
	_, err := db.Exec("UPDATE invites SET opened = true WHERE id = $1", id)
	return err
}

// The column is filled with what another row holds, on some paths.
func Inherit(db *sqlx.DB, id int, wanted string) error {
	var zone, fallback string
	if db.Get(&zone, "SELECT zone FROM branches WHERE id = $1", id) != nil || zone != "" {
		return errRefused
	}
	if db.Get(&fallback, "SELECT zone FROM offices WHERE branch = $1", id) != nil {
		fallback = wanted
	}
	_, err := db.Exec("UPDATE branches SET zone = $1 WHERE id = $2", fallback, id)
	return err
}

// The text is one of several ways to the write, and nobody is refused.
func Describe(db *sqlx.DB, id int, text string, force bool) {
	var current string
	if db.Get(&current, "SELECT summary FROM films WHERE id = $1", id) == nil && (current == "" || force) {
		db.Exec("UPDATE films SET summary = $1 WHERE id = $2", rand.Text(), id)
		db.Exec("INSERT INTO edits (film) VALUES ($1)", id)
	}
}

// The row is renamed to what another row holds, which a second caller may just as well do later.
func Retag(db *sqlx.DB, name string, other int) error {
	var id int
	var wanted string
	if err := db.Get(&id, "SELECT id FROM labels WHERE name = $1", name); err != nil {
		return err
	}
	if err := db.Get(&wanted, "SELECT name FROM presets WHERE id = $1", other); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE labels SET name = $1 WHERE id = $2", wanted, id)
	return err
}

type Realm struct {
	DB     *sqlx.DB
	Domain string
}

// The row is renamed, and keeps the kind by which it was found too.
func Rename(db *sqlx.DB, old, name string) error {
	var id int
	if err := db.Get(&id, "SELECT id FROM channels WHERE kind = 'public' AND name = $1", old); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE channels SET name = $1 WHERE id = $2", name, id)
	return err
}

// Another row's number is stored, which is no state of the program's own.
func Regroup(db *sqlx.DB, id, leader int, force bool) error {
	var squad, wanted int
	if db.Get(&squad, "SELECT squad FROM scouts WHERE id = $1", id) != nil || (squad != 0 && !force) {
		return errRefused
	}
	if err := db.Get(&wanted, "SELECT squad FROM leaders WHERE id = $1", leader); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE scouts SET squad = $1 WHERE id = $2", wanted, id)
	return err
}
