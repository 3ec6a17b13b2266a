// The test is a method of the loaded record.

package entitytests

import (
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

var errRefused = errors.New("refused")

type Challenge struct{ ID, Attempts int }

func Attempt(db *gorm.DB, id int) error {
	var c Challenge
	if db.First(&c, id).Error != nil || max(0, 5-c.Attempts) == 0 {
		return errRefused
	}
	return db.Model(&Challenge{ID: id}).Update("attempts", gorm.Expr("attempts + 1")).Error // want `limit exceeded`
}

type Order struct {
	ID    int
	State string
}

var cancellable = []string{"paid", "packed"}

func Cancel(db *gorm.DB, id int) error {
	var o Order
	if db.First(&o, id).Error != nil || !slices.Contains(cancellable, o.State) {
		return errRefused
	}
	return db.Model(&Order{ID: id}).Update("state", "cancelled").Error // want `used twice`
}

type Expense struct{ ID, State int }

var final = map[int]struct{}{2: {}, 3: {}}

func Decide(db *gorm.DB, id int, approve bool) error {
	var e Expense
	db.First(&e, id)
	if _, isFinal := final[e.State]; isFinal {
		return errRefused
	}
	if e.State = 3; approve {
		e.State = 2
	}
	return db.Model(&e).Select("state").Updates(&e).Error // want `used twice`
}

type Money struct{ Cents int }

type Wallet struct {
	ID      int
	Balance Money `gorm:"embedded;embeddedPrefix:balance_"`
}

func Debit(db *gorm.DB, id, cents int) error {
	var w Wallet
	if db.First(&w, id).Error != nil || w.Balance.Cents < cents {
		return errRefused
	}
	w.Balance.Cents -= cents
	return db.Save(&w).Error // want `limit exceeded`
}

type Charge struct {
	ID, Cents int
	Refunds   []Refund
}

type Refund struct{ ID, ChargeID, Cents int }

func PayBack(db *gorm.DB, id, cents int) error {
	var c Charge
	db.Preload(clause.Associations).First(&c, id)
	left := c.Cents
	for _, r := range c.Refunds {
		left -= r.Cents
	}
	if cents > left {
		return errRefused
	}
	return db.Create(&Refund{ChargeID: id, Cents: cents}).Error // want `limit exceeded`
}

// A column that is still empty passes too.
func Resend(db *sql.DB, id int) error {
	var sent sql.NullTime
	db.QueryRow("SELECT sent FROM letters WHERE id = $1", id).Scan(&sent)
	if sent.Valid && time.Since(sent.Time) < time.Minute {
		return errRefused
	}
	_, err := db.Exec("UPDATE letters SET sent = now() WHERE id = $1", id) // want `used twice`
	return err
}

func Bid(db *sql.DB, id, cents int) error {
	var top *int
	db.QueryRow("SELECT top FROM lots WHERE id = $1", id).Scan(&top)
	if top != nil && cents < *top+100 {
		return errRefused
	}
	_, err := db.Exec("UPDATE lots SET top = $1 WHERE id = $2", cents, id) // want `limit exceeded`
	return err
}

var moves = map[string][]string{"approved": {"sent", "void"}}

func Send(db *sql.DB, id int) error {
	var state string
	db.QueryRow("SELECT state FROM payouts WHERE id = $1", id).Scan(&state)
	if !slices.Contains(moves[state], "sent") {
		return errRefused
	}
	_, err := db.Exec("UPDATE payouts SET state = $1 WHERE id = $2", "sent", id) // want `used twice`
	return err
}

func CheckOut(db *sql.DB, id int) error {
	var since time.Time
	db.QueryRow("SELECT since FROM documents WHERE id = $1", id).Scan(&since)
	if !since.IsZero() && time.Since(since) < time.Hour {
		return errRefused
	}
	_, err := db.Exec("UPDATE documents SET since = $1 WHERE id = $2", time.Now(), id) // want `used twice`
	return err
}

// Both callers make the same from the same row.
func Render(db *sql.DB, id int) string {
	var text, html string
	if db.QueryRow("SELECT text, html FROM pastes WHERE id = $1", id).Scan(&text, &html); html == "" {
		html = strings.ToUpper(text)
		db.Exec("UPDATE pastes SET html = $1 WHERE id = $2", html, id)
	}
	return html
}
