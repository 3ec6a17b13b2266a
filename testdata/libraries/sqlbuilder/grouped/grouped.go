// Package grouped chooses the fields of a write by the groups in their tags.
package grouped

import (
	"database/sql"

	"github.com/huandu/go-sqlbuilder"
)

type Mooring struct {
	ID     int64  `db:"id"`
	Boat   string `db:"boat" fieldtag:"names"`
	Visits int    `db:"visits" fieldtag:"counts, read-only"`
}

var moorings = sqlbuilder.NewStruct(new(Mooring))

func Visit(db *sql.DB, id int64) error {
	_, err := db.Exec("UPDATE moorings SET visits = visits + 1 WHERE id = $1", id)
	return err
}

func load(db *sql.DB, id int64) (*Mooring, error) {
	var m Mooring
	sb := moorings.SelectFrom("moorings")
	query, args := sb.Where(sb.Equal("id", id)).Build()
	return &m, db.QueryRow(query, args...).Scan(moorings.Addr(&m)...)
}

func Rename(db *sql.DB, id int64, boat string) error {
	m, err := load(db, id)
	if err != nil {
		return err
	}
	m.Boat = boat
	ub := moorings.WithoutTag("read-only").Update("moorings", m)
	query, args := ub.Where(ub.Equal("id", id)).Build()
	_, err = db.Exec(query, args...)
	return err
}

func RenameOnly(db *sql.DB, id int64, boat string) error {
	m, err := load(db, id)
	if err != nil {
		return err
	}
	m.Boat = boat
	ub := moorings.WithTag("names").Update("moorings", m)
	query, args := ub.Where(ub.Equal("id", id)).Build()
	_, err = db.Exec(query, args...)
	return err
}

func RenameWhole(db *sql.DB, id int64, boat string) error {
	m, err := load(db, id)
	if err != nil {
		return err
	}
	m.Boat = boat
	ub := moorings.WithoutTag("other").Update("moorings", m)
	query, args := ub.Where(ub.Equal("id", id)).Build()
	_, err = db.Exec(query, args...) // want `fullupdate: .*moorings.visits.*lost update`
	return err
}
