package pop

import (
	"database/sql"
	"errors"

	"github.com/gobuffalo/pop/v6"
)

var errRefused = errors.New("refused")

type Ferry struct {
	ID     int    `db:"id"`
	Name   string `db:"name"`
	Berths int    `db:"berths"`
}

func Board(db *pop.Connection, id int) error {
	var ferry Ferry
	if err := db.Find(&ferry, id); err != nil || ferry.Berths <= 0 {
		return errRefused
	}
	table := (&pop.Model{Value: Ferry{}}).TableName()
	return db.RawQuery("UPDATE "+table+" SET berths = berths - 1 WHERE id = ?", id).Exec() // want `checkact: .*ferries.berths.*limit exceeded`
}

func BoardIfRoom(db *pop.Connection, id int) error {
	var ferry Ferry
	if err := db.Find(&ferry, id); err != nil || ferry.Berths <= 0 {
		return errRefused
	}
	n, err := db.RawQuery("UPDATE ferries SET berths = berths - 1 WHERE id = ? AND berths > 0", id).ExecWithCount()
	if err != nil || n == 0 {
		return errRefused
	}
	return nil
}

func Rename(db *pop.Connection, id int, name string) error {
	var ferry Ferry
	if err := db.Where("id = ?", id).First(&ferry); errors.Is(err, sql.ErrNoRows) {
		return errRefused
	} else if err != nil {
		return err
	}
	ferry.Name = name
	return db.Update(&ferry) // want `fullupdate: .*ferries.berths.*lost update`
}

func RenameColumn(db *pop.Connection, id int, name string) error {
	var ferry Ferry
	if err := db.Find(&ferry, id); err != nil {
		return err
	}
	ferry.Name = name
	return db.UpdateColumns(&ferry, "name")
}

func RenameExcept(db *pop.Connection, id int, name string, others []string) error {
	var ferry Ferry
	if err := db.Find(&ferry, id); err != nil {
		return err
	}
	ferry.Name = name
	return db.Update(&ferry, others...)
}

func inTx(db *pop.Connection, work func(*pop.Connection) error) error {
	if db.TX == nil {
		return db.Transaction(work)
	}
	return work(db)
}

func RenameLocked(db *pop.Connection, id int, name string) error {
	return inTx(db, func(tx *pop.Connection) error {
		var ferry Ferry
		if err := tx.RawQuery("SELECT * FROM ferries WHERE id = ? FOR UPDATE", id).First(&ferry); err != nil {
			return err
		}
		ferry.Name = name
		return tx.Update(&ferry)
	})
}
