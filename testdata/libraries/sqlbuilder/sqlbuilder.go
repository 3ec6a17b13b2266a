package sqlbuilder

import (
	"database/sql"
	"errors"

	"github.com/huandu/go-sqlbuilder"
)

var errRefused = errors.New("refused")

func free(db *sql.DB, id int) (n int, err error) {
	sb := sqlbuilder.NewSelectBuilder()
	sb.Select("free").From("racks")
	sb.Where(sb.Equal("id", id))
	query, args := sb.Build()
	err = db.QueryRow(query, args...).Scan(&n)
	return n, err
}

func Park(db *sql.DB, id int) error {
	if n, err := free(db, id); err != nil || n <= 0 {
		return errRefused
	}
	ub := sqlbuilder.Update("racks")
	query, args := ub.Set(ub.Decr("free")).Where(ub.Equal("id", id)).Build()
	_, err := db.Exec(query, args...) // want `checkact: .*racks.free.*limit exceeded`
	return err
}

func ParkIfFree(db *sql.DB, id int) error {
	if n, err := free(db, id); err != nil || n <= 0 {
		return errRefused
	}
	ub := sqlbuilder.Update("racks")
	query, args := ub.Set(ub.Sub("free", 1)).Where(ub.Equal("id", id), ub.GreaterThan("free", 0)).Build()
	result, err := db.Exec(query, args...)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}
