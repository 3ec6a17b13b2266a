// Two callers can both pass each of these tests. They store the same, and neither gets anything that only one should.

package nothingspent

import (
	"errors"
	"net/http"
	"time"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

// The test only saves a write that would change nothing.
func SetLanguage(db *sqlx.DB, id int, language string) error {
	var current string
	if err := db.Get(&current, "SELECT language FROM viewers WHERE id = $1", id); err != nil || current == language {
		return err
	}
	_, err := db.Exec("UPDATE viewers SET language = $1 WHERE id = $2", language, id)
	return err
}

// The same, for each row of a list.
func Recolour(db *sqlx.DB, board int, colour string) error {
	var notes []struct {
		ID     int
		Colour string
	}
	if err := db.Select(&notes, "SELECT id, colour FROM notes WHERE board = $1", board); err != nil {
		return err
	}
	for _, note := range notes {
		if note.Colour != colour {
			db.Exec("UPDATE notes SET colour = $1 WHERE id = $2", colour, note.ID)
		}
	}
	return nil
}

// A text is cleared, which is as harmless to repeat as a delete.
func RemoveAvatar(db *sqlx.DB, id int) error {
	var avatar string
	if db.Get(&avatar, "SELECT avatar FROM profiles WHERE id = $1", id) != nil || avatar == "" {
		return errRefused
	}
	_, err := db.Exec("UPDATE profiles SET avatar = '' WHERE id = $1", id)
	return err
}

// A time that has not yet come is moved on. Whoever is in time may extend it.
func Extend(db *sqlx.DB, id int) error {
	var expires time.Time
	if db.Get(&expires, "SELECT expires FROM logins WHERE id = $1", id) != nil || expires.Before(time.Now()) {
		return errRefused
	}
	_, err := db.Exec("UPDATE logins SET expires = $1 WHERE id = $2", time.Now().Add(time.Hour), id)
	return err
}

// A time that is long past is refreshed, and the caller hears nothing of it.
func Seen(db *sqlx.DB, id int) error {
	var seen time.Time
	if err := db.Get(&seen, "SELECT seen FROM devices WHERE id = $1", id); err != nil || seen.After(time.Now().Add(-time.Minute)) {
		return err
	}
	_, err := db.Exec("UPDATE devices SET seen = $1 WHERE id = $2", time.Now(), id)
	return err
}

// A mark of progress is raised, and nobody is refused.
func Progress(db *sqlx.DB, id, page int) error {
	var read int
	if err := db.Get(&read, "SELECT page FROM bookmarks WHERE id = $1", id); err != nil || read >= page {
		return err
	}
	_, err := db.Exec("UPDATE bookmarks SET page = $1 WHERE id = $2", page, id)
	return err
}

// The caller gets back the row that it has named, which it could have read anyway.
func Open(db *sqlx.DB, id int) (string, error) {
	var subject string
	if err := db.Get(&subject, "SELECT subject FROM mails WHERE id = $1 AND unread = true", id); err != nil {
		return "", err
	}
	_, err := db.Exec("UPDATE mails SET unread = false WHERE id = $1", id)
	return subject, err
}

// The caller of a look-up by name learns only that the row is gone.
func Unsubscribe(db *sqlx.DB, email string) error {
	var id int
	if err := db.Get(&id, "SELECT id FROM subscribers WHERE email = $1", email); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM subscribers WHERE id = $1", id)
	return err
}

// What is stored and handed out is what an outside system has said, and it says the same to both.
func Locate(db *sqlx.DB, id int, service string) (string, error) {
	var region string
	if err := db.Get(&region, "SELECT region FROM hosts WHERE id = $1", id); err != nil || region != "" {
		return region, err
	}
	reply, err := http.Get(service)
	if err != nil {
		return "", err
	}
	defer reply.Body.Close()
	region = reply.Header.Get("Region")
	_, err = db.Exec("UPDATE hosts SET region = $1 WHERE id = $2", region, id)
	return region, err
}

// What is stored and handed out is a constant.
func Theme(db *sqlx.DB, id int) (string, error) {
	var theme string
	if err := db.Get(&theme, "SELECT theme FROM blogs WHERE id = $1", id); err != nil || theme != "" {
		return theme, err
	}
	theme = "light"
	_, err := db.Exec("UPDATE blogs SET theme = $1 WHERE id = $2", theme, id)
	return theme, err
}

// Rows are taken by a subquery, but their taker is not told which.
func Archive(db *sqlx.DB) error {
	_, err := db.Exec("UPDATE logs SET state = 'archived' WHERE id IN (SELECT id FROM logs WHERE state = 'old' LIMIT 100)")
	return err
}

// The subquery finds the same rows afterwards.
func Peek(db *sqlx.DB) (id int, err error) {
	err = db.Get(&id, "UPDATE adverts SET shown = now() WHERE id = (SELECT id FROM adverts WHERE state = 'live' LIMIT 1) RETURNING id")
	return id, err
}

// The subquery must find a row, so the insert is no first one.
func Answer(db *sqlx.DB, topic int) error {
	_, err := db.Exec("INSERT INTO answers (topic) SELECT $1 WHERE EXISTS (SELECT 1 FROM answers WHERE topic = $1)", topic)
	return err
}

// A count is reset, and only a note of something else is made.
func Reset(db *sqlx.DB, id int) error {
	var failures, owner int
	if err := db.QueryRow("SELECT failures, owner FROM doors WHERE id = $1", id).Scan(&failures, &owner); err != nil {
		return err
	}
	db.Exec("INSERT INTO resets (owner) VALUES ($1)", owner)
	_, err := db.Exec("UPDATE doors SET failures = 0 WHERE id = $1", id)
	return err
}

// A count is reset, and is copied over an older copy, which is not added to.
func Lap(db *sqlx.DB, id int) error {
	var steps int
	if err := db.Get(&steps, "SELECT steps FROM walkers WHERE id = $1", id); err != nil {
		return err
	}
	db.Exec("UPDATE displays SET steps = $1 WHERE walker = $2", steps, id)
	_, err := db.Exec("UPDATE walkers SET steps = 0 WHERE id = $1", id)
	return err
}

// The rows of a list are deleted, and the list's being empty is only one of the ways round that.
func Sweep(db *sqlx.DB, owner int, force bool) {
	var ids []int
	db.Select(&ids, "SELECT id FROM temps WHERE owner = $1", owner)
	if len(ids) > 0 || force {
		db.Exec("DELETE FROM temps WHERE owner = $1", owner)
		db.Exec("UPDATE stats SET sweeps = sweeps + 1 WHERE owner = $1", owner)
	}
}

// A sum is read, which is no one row's amount.
func Settle(db *sqlx.DB, table int) error {
	var total int
	if err := db.Get(&total, "SELECT sum(cents) AS cents FROM tabs WHERE seat = $1", table); err != nil {
		return err
	}
	db.Exec("INSERT INTO reports (cents) VALUES ($1)", total)
	_, err := db.Exec("UPDATE tabs SET cents = 0 WHERE seat = $1", table)
	return err
}

// A text is moved to an archive, and is no amount.
func Shelve(db *sqlx.DB, id int) error {
	var note string
	if err := db.Get(&note, "SELECT note FROM desks WHERE id = $1", id); err != nil {
		return err
	}
	db.Exec("INSERT INTO history (note) VALUES ($1)", note)
	_, err := db.Exec("UPDATE desks SET note = NULL WHERE id = $1", id)
	return err
}

// The count is either reset or recorded, never both.
func Audit(db *sqlx.DB, id int, reset bool) (err error) {
	var errs int
	if err := db.Get(&errs, "SELECT errs FROM probes WHERE id = $1", id); err != nil {
		return err
	}
	if reset {
		_, err = db.Exec("UPDATE probes SET errs = 0 WHERE id = $1", id)
	} else {
		_, err = db.Exec("INSERT INTO readings (errs) VALUES ($1)", errs)
	}
	return err
}

// One column is set to the other with which it was compared.
func Repair(db *sqlx.DB, id int) error {
	var starts, ends int
	if db.QueryRow("SELECT starts, ends FROM spans WHERE id = $1", id).Scan(&starts, &ends) != nil || ends >= starts {
		return errRefused
	}
	_, err := db.Exec("UPDATE spans SET ends = $1 WHERE id = $2", starts, id)
	return err
}

// The deadline is one of several ways to the write.
func Prolong(db *sqlx.DB, id int, force bool) error {
	var ends time.Time
	if db.Get(&ends, "SELECT ends FROM permits WHERE id = $1", id) != nil || (ends.After(time.Now()) && !force) {
		return errRefused
	}
	_, err := db.Exec("UPDATE permits SET ends = $1 WHERE id = $2", time.Now().Add(time.Hour), id)
	return err
}

// What is made from the old value goes into a new row, and overwrites nothing.
func Reprice(db *sqlx.DB, item int) error {
	var cents int
	if err := db.Get(&cents, "SELECT cents FROM prices WHERE item = $1", item); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO prices (item, cents) VALUES ($1, $2)", item, cents*2)
	return err
}
