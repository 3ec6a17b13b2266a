// So many tests lie between two questions about one error that the trace cannot afford to tie them.
// It asks anew whether the look-up has found nothing.

package costlymiss

import (
	"database/sql"
	"errors"
	"log"

	"github.com/jmoiron/sqlx"
)

type Rights struct{ Read, Write, List, Share, Move, Copy bool }

func Create(db *sqlx.DB, name string, has, may Rights) error {
	var id int
	err := db.Get(&id, "SELECT id FROM folders WHERE name = $1", name)
	if errors.Is(err, sql.ErrNoRows) {
		log.Print("a new folder")
	}
	if !has.Read && !has.Write && !has.List && !has.Share && !has.Move && !has.Copy {
		return errors.New("no rights")
	}
	if !(has.Read && may.Read || has.Write && may.Write || has.List && may.List ||
		has.Share && may.Share || has.Move && may.Move || has.Copy && may.Copy) {
		return errors.New("not allowed")
	}
	if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	_, err = db.Exec("INSERT INTO folders (name) VALUES ($1)", name) // want "duplicate"
	return err
}
