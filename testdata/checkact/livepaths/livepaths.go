// Each race lies behind a test that is not constant, though a careless reading makes it so.

package livepaths

import (
	"database/sql"
	"encoding/json"
	"errors"
	"net/http"

	"gorm.io/gorm"
)

func book(db *sql.DB, table string) {
	var n int
	if db.QueryRow("SELECT count(*) FROM "+table).Scan(&n) == nil && n < 3 {
		db.Exec("INSERT INTO " + table + " (at) VALUES (now())") // want `seats` `berths` `desks` `moves` `lanes` `visits` `rooms` `slots`
	}
}

type notFound struct{ what string }

func (e *notFound) Error() string { return e.what }

func (e *notFound) Is(target error) bool {
	_, ok := target.(*notFound)
	return ok
}

var errNotFound = &notFound{}

// The error says itself what it is.
func OwnIs(db *sql.DB) {
	if errors.Is(&notFound{"seat"}, errNotFound) {
		book(db, "seats")
	}
}

func decode(body []byte, result any) error { return json.Unmarshal(body, &result) }

// A decoder writes through the pointer in an interface.
func Boxed(db *sql.DB, body []byte) {
	var order struct{ Paid bool }
	if decode(body, &order) == nil && order.Paid {
		book(db, "berths")
	}
}

// A function that goes down a channel sets a variable.
func Queued(db *sql.DB, jobs chan func(), done chan bool) {
	var open bool
	jobs <- func() { open = true }
	if <-done; open {
		book(db, "desks")
	}
}

type Account struct{ ID int }

// Two rows of one list are not the same row.
func TwoRows(orm *gorm.DB, db *sql.DB, from, to int) {
	var accounts []*Account
	orm.Find(&accounts)
	byID := map[int]*Account{}
	for _, account := range accounts {
		byID[account.ID] = account
	}
	a, b := byID[from], byID[to]
	if a != nil && b != nil && a.ID != b.ID {
		book(db, "moves")
	}
}

type Group struct {
	ID      int
	Members []Account `gorm:"serializer:json"`
}

// A row that is found may hold an empty list.
func EmptyList(orm *gorm.DB, db *sql.DB, id int) {
	var group Group
	if orm.First(&group, id).Error == nil && len(group.Members) == 0 {
		book(db, "rooms")
	}
}

// Only some of the flags are raised.
func Flags(db *sql.DB, n, bad, asked int) {
	failed := make([]bool, n)
	failed[bad] = true
	if !failed[asked] {
		book(db, "lanes")
	}
}

type recorder struct {
	http.ResponseWriter
	status int
}

// The handler sets the status.
func Recorded(db *sql.DB, next http.Handler, w http.ResponseWriter, r *http.Request) {
	response := &recorder{ResponseWriter: w}
	if next.ServeHTTP(response, r); response.status == http.StatusOK {
		book(db, "visits")
	}
}

func validate(name string) error {
	var known []string
	if len(known) == 0 {
		return errors.New("unknown " + name)
	}
	return nil
}

// A function that can succeed is not taken to fail on every path.
func Validated(db *sql.DB, name string) {
	if validate(name) == nil {
		book(db, "slots")
	}
}
