package fork

import (
	"database/sql"
	"errors"

	sq "github.com/mattermost/squirrel"
)

var errRefused = errors.New("refused")

// The catalog has no such import path. The package has the API of Masterminds/squirrel.

func free(db sq.BaseRunner, id int, suffix string) (n int, err error) {
	err = sq.Select("free").From("bunks").Where(sq.Eq{"id": id}).Suffix(suffix).RunWith(db).Scan(&n)
	return n, err
}

func Take(db *sql.DB, id int) error {
	n, err := free(db, id, "")
	if err != nil || n <= 0 {
		return errRefused
	}
	_, err = sq.Update("bunks").Set("free", n-1).Where(sq.Eq{"id": id}).RunWith(db).Exec() // want `checkact: .*bunks.free.*limit exceeded`
	return err
}

func TakeLocked(tx *sql.Tx, id int) error {
	n, err := free(tx, id, "FOR UPDATE")
	if err != nil || n <= 0 {
		return errRefused
	}
	_, err = sq.Update("bunks").Set("free", n-1).Where(sq.Eq{"id": id}).RunWith(tx).Exec()
	return err
}
