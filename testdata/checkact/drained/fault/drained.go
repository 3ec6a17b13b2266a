// Whatever is there is taken, with no test, and two callers both take it.

package drained

import "database/sql"

func PayOut(db *sql.DB, jar int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var tips int
	if err := tx.QueryRow("SELECT tips FROM jars WHERE id = $1", jar).Scan(&tips); err != nil {
		return err
	}
	if _, err := tx.Exec("INSERT INTO payouts (jar_id, cents) VALUES ($1, $2)", jar, tips); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE jars SET tips = 0 WHERE id = $1", jar); err != nil { // want "both take that amount.*used twice"
		return err
	}
	return tx.Commit()
}

func Apply(db *sql.DB, card, price int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var balance int
	if err := tx.QueryRow("SELECT balance FROM cards WHERE id = $1", card).Scan(&balance); err != nil {
		return err
	}
	covered := min(balance, price)
	if _, err := tx.Exec("UPDATE cards SET balance = balance - $1 WHERE id = $2", covered, card); err != nil { // want "both take that amount.*used twice"
		return err
	}
	return tx.Commit()
}
