package dbr

import (
	"errors"

	"github.com/gocraft/dbr/v2"
)

var errRefused = errors.New("refused")

func Borrow(s *dbr.Session, id int) error {
	var copies int
	if err := s.Select("copies").From("books").Where(dbr.Eq("id", id)).LoadOne(&copies); err != nil || copies <= 0 {
		return errRefused
	}
	_, err := s.Update("books").DecrBy("copies", 1).Where("id = ?", id).Exec() // want `checkact: .*books.copies.*limit exceeded`
	return err
}

func BorrowLocked(s *dbr.Session, id int) error {
	tx, err := s.Begin()
	if err != nil {
		return err
	}
	defer tx.RollbackUnlessCommitted()
	var copies int
	if err := tx.Select("copies").From("books").Where(dbr.Eq("id", id)).Suffix("FOR UPDATE").LoadOne(&copies); err != nil || copies <= 0 {
		return errRefused
	}
	if _, err := tx.Update("books").Set("copies", copies-1).Where(dbr.Eq("id", id)).Exec(); err != nil {
		return err
	}
	return tx.Commit()
}
