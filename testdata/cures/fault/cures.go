// Each race gets the cure that fits it. ../cure follows those that are spelled out here.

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
	var views int
	if err := db.QueryRow("SELECT views FROM pages WHERE id = ?", id).Scan(&views); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE pages SET views = ? WHERE id = ?", views+1, id) // want `lost update.*let the UPDATE compute it: views = views \+ 1`
	return err
}

func Withdraw(db *sql.DB, id, amount int) error {
	var balance int
	if err := db.QueryRow("SELECT balance FROM purses WHERE id = ?", id).Scan(&balance); err != nil || balance < amount {
		return errRefused
	}
	_, err := db.Exec("UPDATE purses SET balance = ? WHERE id = ?", balance-amount, id) // want `limit exceeded.*write balance = balance - \? with the test in`
	return err
}

func Approve(db *sql.DB, id int) error {
	var state string
	if err := db.QueryRow("SELECT state FROM claims WHERE id = ?", id).Scan(&state); err != nil || state != "open" {
		return errRefused
	}
	if _, err := db.Exec("UPDATE claims SET state = 'done' WHERE id = ?", id); err != nil { // want `used twice.*repeat the test of state in the WHERE`
		return err
	}
	return smtp.SendMail("", nil, "", nil, nil)
}

// The mail is out before a conditional UPDATE could refuse anybody.
func Remind(db *sql.DB, id int) error {
	var state string
	if err := db.QueryRow("SELECT state FROM notices WHERE id = ?", id).Scan(&state); err != nil || state != "open" {
		return errRefused
	}
	if err := smtp.SendMail("", nil, "", nil, nil); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE notices SET state = 'done' WHERE id = ?", id) // want `used twice.*; read notices FOR UPDATE .*, in one transaction with the UPDATE`
	return err
}

func Moor(tx *sql.DB, harbour int) error {
	var size, taken int
	if err := tx.QueryRow("SELECT size FROM harbours WHERE id = ?", harbour).Scan(&size); err != nil {
		return err
	}
	if err := tx.QueryRow("SELECT count(*) FROM boats WHERE harbour_id = ?", harbour).Scan(&taken); err != nil || taken >= size {
		return errRefused
	}
	_, err := tx.Exec("INSERT INTO boats (harbour_id) VALUES (?)", harbour) // want `limit exceeded.*read the row of harbours FOR UPDATE \(cures.go:\d+\), in one`
	return err
}

// On MySQL, the first read would fix the snapshot before a later lock is won.
func Park(db *sql.DB, driver, garage int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var name string
	var size, taken int
	if err := tx.QueryRow("SELECT name FROM drivers WHERE id = ?", driver).Scan(&name); err != nil {
		return err
	}
	if err := tx.QueryRow("SELECT size FROM garages WHERE id = ?", garage).Scan(&size); err != nil {
		return err
	}
	if err := tx.QueryRow("SELECT count(*) FROM cars WHERE garage_id = ?", garage).Scan(&taken); err != nil || taken >= size {
		return errRefused
	}
	_, err = tx.Exec("INSERT INTO cars (garage_id, name) VALUES (?, ?)", garage, name) // want `default isolation level.*limit exceeded.*garages FOR UPDATE as the first statement`
	if err != nil {
		return err
	}
	return tx.Commit()
}

// The number is another row's, so the UPDATE cannot compute it from its own.
func Succeed(db *sql.DB, club, id int) error {
	var rung int
	if err := db.QueryRow("SELECT rung FROM ladders WHERE club = ? ORDER BY rung DESC", club).Scan(&rung); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE ladders SET rung = ? WHERE club = ? AND id = ?", rung+1, club, id) // want `lost update.*\); (read|hold|add|do) `
	return err
}

func Throttle(ctx context.Context, rdb *redis.Client, caller string) error {
	if n, _ := rdb.Get(ctx, "calls:"+caller).Int(); n >= 10 {
		return errRefused
	}
	return rdb.Incr(ctx, "calls:"+caller).Err() // want `limit exceeded.*raise calls:\* first and test the number that INCR returns`
}

type Pantry struct {
	mu    sync.Mutex
	stock int
}

func (p *Pantry) Take() error {
	p.mu.Lock()
	left := p.stock
	p.mu.Unlock()
	if left < 1 {
		return errRefused
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stock-- // want `Pantry.mu is released in between.*limit exceeded.*hold Pantry.mu from the read to the write`
	return nil
}
