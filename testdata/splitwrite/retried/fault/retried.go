// A second attempt after a failure charges the key again. It does not undo the first charge.

package retried

import "database/sql"

func charge(db *sql.DB, key, user, amount int) error {
	if _, err := db.Exec("UPDATE keys SET quota = quota - $1 WHERE id = $2", amount, key); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE users SET quota = quota - $1 WHERE id = $2", amount, user) // want "booked on one side only .*orphan"
	return err
}

func attempt(db *sql.DB, key, user, amount int) error { return bill(db, key, user, amount) }

func bill(db *sql.DB, key, user, amount int) error { return charge(db, key, user, amount) }

func Relay(db *sql.DB, key, user, amount int) error {
	if attempt(db, key, user, amount) == nil {
		return nil
	}
	return attempt(db, key, user, amount)
}
