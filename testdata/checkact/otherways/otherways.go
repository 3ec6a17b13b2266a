// A row leaves a state without a lock, and others write its state too. None of them takes another way out of that state.

package otherways

import "github.com/jmoiron/sqlx"

// The rival puts the row in the state that is found.
func Expire(db *sqlx.DB, id int) error {
	var state string
	if err := db.Get(&state, "SELECT state FROM holds WHERE id = $1", id); err != nil || state != "open" {
		return err
	}
	_, err := db.Exec("UPDATE holds SET state = 'expired' WHERE id = $1", id)
	return err
}

func Reopen(db *sqlx.DB, id int) error {
	_, err := db.Exec("UPDATE holds SET state = 'open' WHERE id = $1", id)
	return err
}

// The caller names the state, and means it to replace any.
func Override(db *sqlx.DB, id int, state string) error {
	_, err := db.Exec("UPDATE holds SET state = $1 WHERE id = $2", state, id)
	return err
}

// The rival's filter picks rows in another state.
func Lapse(db *sqlx.DB, code int) error {
	var id int
	if err := db.Get(&id, "SELECT id FROM trials WHERE code = $1 AND state = 'running'", code); err != nil {
		return nil
	}
	_, err := db.Exec("UPDATE trials SET state = 'lapsed' WHERE id = $1", id)
	return err
}

func Discard(db *sqlx.DB, id int) error {
	_, err := db.Exec("UPDATE trials SET state = 'discarded' WHERE id = $1 AND state = 'draft'", id)
	return err
}

// The test is one of several ways to the write, so the write is meant for other states too.
func Close(db *sqlx.DB, id int, force bool) error {
	var state string
	if err := db.Get(&state, "SELECT state FROM polls WHERE id = $1", id); err != nil || (state != "ended" && !force) {
		return err
	}
	_, err := db.Exec("UPDATE polls SET state = 'closed' WHERE id = $1", id)
	return err
}

func Hide(db *sqlx.DB, id int) error {
	_, err := db.Exec("UPDATE polls SET state = 'hidden' WHERE id = $1", id)
	return err
}

// The test only rules one state out, so the write is meant for all others.
func Archive(db *sqlx.DB, id int) error {
	var state string
	if err := db.Get(&state, "SELECT state FROM threads WHERE id = $1", id); err != nil || state == "archived" {
		return err
	}
	_, err := db.Exec("UPDATE threads SET state = 'archived' WHERE id = $1", id)
	return err
}

func Lock(db *sqlx.DB, id int) error {
	_, err := db.Exec("UPDATE threads SET state = 'locked' WHERE id = $1", id)
	return err
}

// The third state is that of a new row.
func Reserve(db *sqlx.DB) error {
	_, err := db.Exec("INSERT INTO holds (state) VALUES ('wanted')")
	return err
}
