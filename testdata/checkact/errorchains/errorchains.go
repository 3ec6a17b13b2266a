// A miss reaches its test as an error of another kind, or as an entry in a map.

package errorchains

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

type appError struct{ code int }

func (e *appError) Error() string { return "failed" }

func find(db *sql.DB, table, name string, miss error) error {
	err := db.QueryRow("SELECT name FROM "+table+" WHERE name = $1", name).Scan(&name)
	if errors.Is(err, sql.ErrNoRows) {
		return miss
	}
	return err
}

func ByType(db *sql.DB, name string) {
	var known *appError
	if errors.As(find(db, "buckets", name, fmt.Errorf("bucket: %w", &appError{404})), &known) && known.code == 404 {
		db.Exec("INSERT INTO buckets (name) VALUES ($1)", name) // want `duplicate`
	}
}

func ByCode(db *sql.DB, name string) {
	if status.Code(find(db, "topics", name, status.Error(codes.NotFound, name))) == codes.NotFound {
		db.Exec("INSERT INTO topics (name) VALUES ($1)", name) // want `duplicate`
	}
}

func ByMap(db *sql.DB, name string) {
	problems := map[string]string{}
	if find(db, "shops", name, sql.ErrNoRows) == nil {
		problems["name"] = "taken"
	}
	if len(problems) == 0 {
		db.Exec("INSERT INTO shops (name) VALUES ($1)", name) // want `duplicate`
	}
}

// The first handle that is set is the transaction, whose lock holds.
func FirstSet(db *sql.DB, other *sql.Tx, id int) {
	tx, _ := db.Begin()
	defer tx.Commit()
	var left int
	if cmp.Or(tx, other).QueryRow("SELECT seats FROM shows WHERE id = $1 FOR UPDATE", id).Scan(&left) == nil && left > 0 {
		tx.Exec("UPDATE shows SET seats = seats - 1 WHERE id = $1", id)
	}
}
