// The first write must commit before the outside work starts.

package claimed

import "database/sql"

func Remind(db *sql.DB, bill int, send func() error) error {
	res, err := db.Exec("UPDATE bills SET reminded = true WHERE id = $1 AND reminded = false", bill)
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return nil
	}
	if err := send(); err != nil {
		return err
	}
	_, err = db.Exec("INSERT INTO letters (bill_id) VALUES ($1)", bill)
	return err
}

func Pay(db *sql.DB, cents int, pay func() error) error {
	id, err := reserve(db, cents)
	if err != nil {
		return err
	}
	if err := pay(); err != nil {
		return err
	}
	_, err = db.Exec("INSERT INTO receipts (payment_id) VALUES ($1)", id)
	return err
}

func reserve(db *sql.DB, cents int) (id int, err error) {
	tx, err := db.Begin()
	if err != nil {
		return 0, err
	}
	defer tx.Rollback()
	if err := tx.QueryRow("INSERT INTO payments (cents) VALUES ($1) RETURNING id", cents).Scan(&id); err != nil {
		return 0, err
	}
	return id, tx.Commit()
}
