// An insert that gives way in silence stops nobody, unless its result is looked at.

package markedseen

import (
	"database/sql"
	"errors"
)

func seen(db *sql.DB, event string) bool {
	var id string
	return db.QueryRow("SELECT id FROM inbox WHERE id = $1", event).Scan(&id) == nil
}

func Credit(db *sql.DB, event string, account, cents int) error {
	if seen(db, event) {
		return nil
	}
	if _, err := db.Exec("INSERT INTO inbox (id) VALUES ($1) ON CONFLICT DO NOTHING", event); err != nil { // want `used twice.*make the insert .* first`
		return err
	}
	_, err := db.Exec("UPDATE accounts SET cents = cents + $1 WHERE id = $2", cents, account)
	return err
}

func CreditOnce(db *sql.DB, event string, account, cents int) error {
	if seen(db, event) {
		return nil
	}
	err := db.QueryRow("INSERT INTO inbox (id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id", event).Scan(&event)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = db.Exec("UPDATE accounts SET cents = cents + $1 WHERE id = $2", cents, account)
	return err
}
