package gopg

import (
	"context"
	"errors"

	"github.com/go-pg/pg/v10"
)

var errRefused = errors.New("refused")

type Stall struct {
	tableName struct{} `pg:"booths"`

	Serial int `pg:"id,pk"`
	Name   string
	Crates int
}

func Sell(db *pg.DB, id int) error {
	stall := &Stall{Serial: id}
	if err := db.Model(stall).WherePK().Select(); err != nil || stall.Crates <= 0 {
		return errRefused
	}
	_, err := db.Exec("UPDATE booths SET crates = crates - 1 WHERE id = ?", id) // want `checkact: .*booths.crates.*limit exceeded`
	return err
}

func SellIfStocked(db *pg.DB, id int) error {
	stall := &Stall{Serial: id}
	if err := db.Model(stall).WherePK().Select(); err != nil || stall.Crates <= 0 {
		return errRefused
	}
	result, err := db.Model(stall).Set("crates = crates - 1").WherePK().Where("crates > 0").Update()
	if err != nil || result.RowsAffected() == 0 {
		return errRefused
	}
	return nil
}

func Rename(db *pg.DB, id int, name string) error {
	var stall Stall
	if err := db.Model(&stall).Where("id = ?", id).Select(); err != nil {
		return err
	}
	stall.Name = name
	_, err := db.Model(&stall).WherePK().Update() // want `fullupdate: .*booths.crates.*lost update`
	return err
}

func RenameColumn(db *pg.DB, id int, name string) error {
	var stall Stall
	if err := db.Model(&stall).Where("id = ?", id).Select(); err != nil {
		return err
	}
	stall.Name = name
	_, err := db.Model(&stall).Column("name").WherePK().Update()
	return err
}

func RenameLocked(ctx context.Context, db *pg.DB, id int, name string) error {
	return db.RunInTransaction(ctx, func(tx *pg.Tx) error {
		var stall Stall
		if err := tx.Model(&stall).Where("id = ?", id).For("UPDATE").Select(); err != nil {
			return err
		}
		stall.Name = name
		_, err := tx.Model(&stall).WherePK().Update()
		return err
	})
}
