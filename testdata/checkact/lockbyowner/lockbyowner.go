// Each lock's key is not what the check looks up, but may follow from it. Nothing shows that two rivals take different locks.

package lockbyowner

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

func locked(db *sqlx.DB, key int, work func(*sqlx.Tx) error) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	tx.MustExec("SELECT pg_advisory_xact_lock($1)", key)
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// A row that is picked by its id has one owner.
func Redeem(db *sqlx.DB, owner, id int) error {
	return locked(db, owner, func(tx *sqlx.Tx) error {
		var used bool
		if tx.Get(&used, "SELECT used FROM vouchers WHERE id = $1", id) != nil || used {
			return errRefused
		}
		_, err := tx.Exec("UPDATE vouchers SET used = true WHERE id = $1", id)
		return err
	})
}

// What is contested was looked up by the lock's key.
func Order(db *sqlx.DB, customer int) error {
	return locked(db, customer, func(tx *sqlx.Tx) error {
		var wallet, open int
		if err := tx.Get(&wallet, "SELECT id FROM wallets WHERE customer = $1", customer); err != nil {
			return err
		}
		if tx.Get(&open, "SELECT count(*) FROM orders WHERE wallet = $1", wallet) != nil || open >= 3 {
			return errRefused
		}
		_, err := tx.Exec("INSERT INTO orders (wallet, customer) VALUES ($1, $2)", wallet, customer)
		return err
	})
}

// What is contested was loaded, and so may be the same only within one tenant.
func Hire(db *sqlx.DB, tenant int, code string) error {
	return locked(db, tenant, func(tx *sqlx.Tx) error {
		var team, hired int
		if err := tx.Get(&team, "SELECT id FROM teams WHERE code = $1", code); err != nil {
			return err
		}
		if tx.Get(&hired, "SELECT count(*) FROM hires WHERE team = $1", team) != nil || hired >= 9 {
			return errRefused
		}
		_, err := tx.Exec("INSERT INTO hires (team) VALUES ($1)", team)
		return err
	})
}

const Schema = `CREATE TABLE cards (id serial PRIMARY KEY, account int UNIQUE);`

// The locked row refers to the contested one, and by a unique key no other does.
func Charge(db *sqlx.DB, card int) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	var account, credit int
	if err := tx.Get(&account, "SELECT account FROM cards WHERE id = $1 FOR UPDATE", card); err != nil {
		return err
	}
	if tx.Get(&credit, "SELECT credit FROM accounts WHERE id = $1", account) != nil || credit < 1 {
		return errRefused
	}
	tx.MustExec("UPDATE accounts SET credit = credit - 1 WHERE id = $1", account)
	return tx.Commit()
}

// The contested project was found through a task, but the lock is not that task's.
func Split(db *sqlx.DB, workspace, task int) error {
	return locked(db, workspace, func(tx *sqlx.Tx) error {
		var project, n int
		if err := tx.Get(&project, "SELECT project FROM tasks WHERE id = $1", task); err != nil {
			return err
		}
		if tx.Get(&n, "SELECT count(*) FROM sprints WHERE project = $1", project) != nil || n >= 5 {
			return errRefused
		}
		_, err := tx.Exec("INSERT INTO sprints (project) VALUES ($1)", project)
		return err
	})
}
