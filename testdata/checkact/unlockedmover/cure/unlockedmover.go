// The row lock makes a deposit wait too.

package unlockedmover

import "database/sql"

type Bank struct {
	db *sql.DB
}

func (b *Bank) Accrue(id int) error {
	tx, err := b.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var cents int
	if err := tx.QueryRow("SELECT cents FROM savings WHERE id = $1 FOR UPDATE", id).Scan(&cents); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE savings SET cents = $1 WHERE id = $2", cents+cents/100, id); err != nil {
		return err
	}
	return tx.Commit()
}

func (b *Bank) Deposit(id, cents int) error {
	_, err := b.db.Exec("UPDATE savings SET cents = cents + $1 WHERE id = $2", cents, id)
	return err
}
