// Nothing compares these numbers with a limit.

package gauge

import (
	"database/sql"
	"errors"
	"sync/atomic"
)

var running atomic.Int32

func Running() int32 { return running.Load() }

func Run(prepare, work func() error) error {
	running.Add(1)
	if err := prepare(); err != nil {
		return err
	}
	defer running.Add(-1)
	return work()
}

func Edit(db *sql.DB, page, version int) error {
	res, err := db.Exec("UPDATE pages SET version = version + 1 WHERE id = ? AND version = ?", page, version)
	if err != nil {
		return err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return errors.New("edited meanwhile")
	}
	_, err = db.Exec("INSERT INTO edits (page_id) VALUES (?)", page)
	return err
}
