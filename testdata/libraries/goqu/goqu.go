package goqu

import (
	"errors"

	"github.com/doug-martin/goqu/v9"
	"github.com/doug-martin/goqu/v9/exp"
)

var errRefused = errors.New("refused")

type Tent struct {
	ID   int `db:"id"`
	Beds int `db:"beds"`
}

func Book(db *goqu.Database, id int) error {
	var t Tent
	if found, err := db.From("tents").Where(goqu.Ex{"id": id}).ScanStruct(&t); err != nil || !found || t.Beds <= 0 {
		return errRefused
	}
	update := db.Update("tents").Set(goqu.Record{"beds": goqu.L("beds - ?", 1)}).Where(goqu.C("id").Eq(id))
	_, err := update.Executor().Exec() // want `checkact: .*tents.beds.*limit exceeded`
	return err
}

func BookIfFree(db *goqu.Database, id int) error {
	var beds int
	if _, err := db.Select("beds").From("tents").Where(goqu.Ex{"id": id}).ScanVal(&beds); err != nil || beds <= 0 {
		return errRefused
	}
	query, args, _ := goqu.Update("tents").Set(goqu.Record{"beds": goqu.L("beds - 1")}).Where(goqu.C("id").Eq(id), goqu.C("beds").Gt(0)).ToSQL()
	result, err := db.Exec(query, args...)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}

func BookLocked(db *goqu.Database, id int) error {
	return db.WithTx(func(tx *goqu.TxDatabase) error {
		var t Tent
		if _, err := tx.From("tents").Where(goqu.Ex{"id": id}).ForUpdate(exp.Wait).ScanStruct(&t); err != nil || t.Beds <= 0 {
			return errRefused
		}
		_, err := tx.Update("tents").Set(goqu.Record{"beds": t.Beds - 1}).Where(goqu.Ex{"id": id}).Executor().Exec()
		return err
	})
}

func Pitch(db *goqu.Database, name string) error {
	if n, err := db.From("tents").Where(goqu.C("name").Eq(name)).Count(); err != nil || n > 0 {
		return errRefused
	}
	_, err := db.Insert("tents").Rows(goqu.Record{"name": name}).Executor().Exec() // want `checkact: .*tents by name.*duplicate`
	return err
}
