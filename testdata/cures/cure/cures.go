// Each function of ../fault, after the cure that racevet prints for it.

package cures

import (
	"context"
	"database/sql"
	"errors"
	"net/smtp"
	"sync"

	"github.com/redis/go-redis/v9"
)

var errRefused = errors.New("refused")

func Visit(db *sql.DB, id int) error {
	_, err := db.Exec("UPDATE pages SET views = views + 1 WHERE id = ?", id)
	return err
}

func changed(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return errRefused
	}
	return nil
}

func Withdraw(db *sql.DB, id, amount int) error {
	var balance int
	if err := db.QueryRow("SELECT balance FROM purses WHERE id = ?", id).Scan(&balance); err != nil || balance < amount {
		return errRefused
	}
	return changed(db.Exec("UPDATE purses SET balance = balance - ? WHERE id = ? AND balance >= ?", amount, id, amount))
}

func Approve(db *sql.DB, id int) error {
	var state string
	if err := db.QueryRow("SELECT state FROM claims WHERE id = ?", id).Scan(&state); err != nil || state != "open" {
		return errRefused
	}
	if err := changed(db.Exec("UPDATE claims SET state = 'done' WHERE id = ? AND state = 'open'", id)); err != nil {
		return err
	}
	return smtp.SendMail("", nil, "", nil, nil)
}

func inTx(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func Remind(db *sql.DB, id int) error {
	return inTx(db, func(tx *sql.Tx) error {
		var state string
		if err := tx.QueryRow("SELECT state FROM notices WHERE id = ? FOR UPDATE", id).Scan(&state); err != nil || state != "open" {
			return errRefused
		}
		if err := smtp.SendMail("", nil, "", nil, nil); err != nil {
			return err
		}
		_, err := tx.Exec("UPDATE notices SET state = 'done' WHERE id = ?", id)
		return err
	})
}

func Moor(db *sql.DB, harbour int) error {
	return inTx(db, func(tx *sql.Tx) error {
		var size, taken int
		if err := tx.QueryRow("SELECT size FROM harbours WHERE id = ? FOR UPDATE", harbour).Scan(&size); err != nil {
			return err
		}
		if err := tx.QueryRow("SELECT count(*) FROM boats WHERE harbour_id = ?", harbour).Scan(&taken); err != nil || taken >= size {
			return errRefused
		}
		_, err := tx.Exec("INSERT INTO boats (harbour_id) VALUES (?)", harbour)
		return err
	})
}

func Park(db *sql.DB, driver, garage int) error {
	return inTx(db, func(tx *sql.Tx) error {
		var name string
		var size, taken int
		if err := tx.QueryRow("SELECT size FROM garages WHERE id = ? FOR UPDATE", garage).Scan(&size); err != nil {
			return err
		}
		if err := tx.QueryRow("SELECT name FROM drivers WHERE id = ?", driver).Scan(&name); err != nil {
			return err
		}
		if err := tx.QueryRow("SELECT count(*) FROM cars WHERE garage_id = ?", garage).Scan(&taken); err != nil || taken >= size {
			return errRefused
		}
		_, err := tx.Exec("INSERT INTO cars (garage_id, name) VALUES (?, ?)", garage, name)
		return err
	})
}

func Throttle(ctx context.Context, rdb *redis.Client, caller string) error {
	n, err := rdb.Incr(ctx, "calls:"+caller).Result()
	if n > 10 {
		return errRefused
	}
	return err
}

type Pantry struct {
	mu    sync.Mutex
	stock int
}

func (p *Pantry) Take() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stock < 1 {
		return errRefused
	}
	p.stock--
	return nil
}
