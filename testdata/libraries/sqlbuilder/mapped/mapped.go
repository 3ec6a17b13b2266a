// Package mapped has a store that maps its rows by reflection, edits its builders' text, and runs all through two executors.
package mapped

import (
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/huandu/go-sqlbuilder"
)

var errRefused = errors.New("refused")

type Berth struct {
	ID   int64  `db:"id"`
	Boat string `db:"boat"`
	Days int    `db:"days"`
}

var berths = sqlbuilder.NewStruct(new(Berth))

type runner interface {
	Query(string, ...any) (*sql.Rows, error)
	Exec(string, ...any) (sql.Result, error)
}

func exec(db runner, query string, args ...any) error {
	_, err := db.Exec(query, args...)
	return err
}

func addresses(record any) []any {
	fields := reflect.ValueOf(record).Elem()
	targets := make([]any, fields.NumField())
	for i := range targets {
		targets[i] = fields.Field(i).Addr().Interface()
	}
	return targets
}

func find(db runner, table, boat, suffix string, targets func(any) []any) (*Berth, error) {
	sb := berths.SelectFrom(sqlbuilder.PostgreSQL.Quote(table))
	query, args := sb.Where(sb.Equal("boat", boat)).Build()
	rows, err := db.Query(query+suffix, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var berth Berth
	if rows.Next() {
		if err := rows.Scan(targets(&berth)...); err != nil {
			return nil, err
		}
		return &berth, nil
	}
	return nil, rows.Err()
}

func Moor(db *sql.DB, boat string) error {
	berth, err := find(db, "berths", boat, "", berths.Addr)
	if err != nil {
		return err
	}
	if berth == nil {
		berth = &Berth{Boat: boat}
	}
	if berth.ID > 0 {
		return nil
	}
	query, args := berths.InsertInto("berths", berth).Build()
	return exec(db, query+" RETURNING id", args...) // want `checkact: .*nothing in berths by boat.*duplicate`
}

func MoorCut(db *sql.DB, boat string) error {
	if berth, err := find(db, "slips", boat, "", berths.Addr); err != nil || berth != nil {
		return errRefused
	}
	query, args := berths.InsertInto("slips", &Berth{Boat: boat}).Build()
	halves := strings.SplitN(query, "VALUES", 2)
	return exec(db, halves[0]+"OUTPUT INSERTED.id VALUES"+halves[1], args...) // want `checkact: .*nothing in slips by boat.*duplicate`
}

func MoorUnlessThere(db *sql.DB, boat string) error {
	sb := sqlbuilder.Select("1").From("buoys")
	query, args := sb.Where(sb.Equal("boat", boat)).Build()
	var there bool
	if err := db.QueryRow(fmt.Sprintf("SELECT EXISTS (%s)", query), args...).Scan(&there); err != nil || there {
		return errRefused
	}
	query, args = berths.InsertInto("buoys", &Berth{Boat: boat}).Build()
	return exec(db, strings.Replace(query, "?", "$1", 1), args...) // want `checkact: .*nothing in buoys by boat.*duplicate`
}

func setDays(db runner, table string, id int64, days int) error {
	ub := sqlbuilder.Update(table)
	query, args := ub.Set(ub.Assign("days", days)).Where(ub.Equal("id", id)).Build()
	return exec(db, query, args...)
}

func Extend(db *sql.DB, boat string) error {
	berth, err := find(db, "docks", boat, "", addresses)
	if err != nil || berth == nil {
		return errRefused
	}
	return setDays(db, "docks", berth.ID, berth.Days+1) // want `checkact: .*docks.days.*lost update`
}

func ExtendLocked(db *sql.DB, boat string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	berth, err := find(tx, "quays", boat, " FOR UPDATE", addresses)
	if err != nil || berth == nil {
		return errRefused
	}
	if err := setDays(tx, "quays", berth.ID, berth.Days+1); err != nil {
		return err
	}
	return tx.Commit()
}

// Renew goes on only by what a library has written through a pointer.
func Renew(db *sql.DB, boat, request string) error {
	var word string
	var days int
	if _, err := fmt.Sscan(request, &days, &word); err != nil || days == 0 {
		return errRefused
	}
	berth, err := find(db, "piers", boat, "", berths.Addr)
	if err != nil || berth == nil {
		return errRefused
	}
	return setDays(db, "piers", berth.ID, berth.Days+days) // want `checkact: .*piers.days.*lost update`
}
