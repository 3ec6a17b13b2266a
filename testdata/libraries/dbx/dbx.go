package dbx

import (
	"errors"

	"github.com/pocketbase/dbx"
)

var errRefused = errors.New("refused")

type Shelf struct {
	Serial int `db:"pk,id"`
	Label  string
	Books  int
}

func Lend(db dbx.Builder, id int) error {
	var books int
	if err := db.Select("books").From("shelf").Where(dbx.HashExp{"id": id}).Row(&books); err != nil || books <= 0 {
		return errRefused
	}
	_, err := db.NewQuery("UPDATE {{shelf}} SET [[books]] = [[books]] - 1 WHERE id = {:id}").Bind(dbx.Params{"id": id}).Execute() // want `checkact: .*shelf.books.*limit exceeded`
	return err
}

func LendIfThere(db *dbx.DB, id int) error {
	var books int
	if err := db.Select("books").From("shelf").Where(dbx.HashExp{"id": id}).Row(&books); err != nil || books <= 0 {
		return errRefused
	}
	where := dbx.And(dbx.HashExp{"id": id}, dbx.NewExp("books > {:n}", dbx.Params{"n": 0}))
	result, err := db.Update("shelf", dbx.Params{"books": dbx.NewExp("books - 1")}, where).Execute()
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}

func Relabel(db *dbx.DB, id int, label string) error {
	var shelf Shelf
	if err := db.Select().Model(id, &shelf); err != nil {
		return err
	}
	shelf.Label = label
	return db.Model(&shelf).Update() // want `fullupdate: .*shelf.books.*lost update`
}

func RelabelColumn(db *dbx.DB, id int, label string) error {
	var shelf Shelf
	if err := db.Select().Model(id, &shelf); err != nil {
		return err
	}
	shelf.Label = label
	return db.Model(&shelf).Update("Label")
}

func RelabelLocked(db *dbx.DB, id int, label string) error {
	return db.Transactional(func(tx *dbx.Tx) error {
		var shelf Shelf
		if err := tx.Select().Where(dbx.HashExp{"id": id}).PostFragment("FOR UPDATE").One(&shelf); err != nil {
			return err
		}
		shelf.Label = label
		return tx.Model(&shelf).Update()
	})
}
