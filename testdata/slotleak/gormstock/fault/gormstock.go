// The stock is taken by a conditional update and kept when the payment fails.

package gormstock

import (
	"errors"

	"gorm.io/gorm"
)

type Shelf struct {
	ID    uint
	Stock int
}

func Restock(db *gorm.DB, id uint, n int) error {
	return db.Model(&Shelf{ID: id}).UpdateColumn("stock", gorm.Expr("stock + ?", n)).Error
}

func Order(db *gorm.DB, id uint, n int, pay func() error) error {
	res := db.Model(&Shelf{ID: id}).Where("stock >= ?", n).UpdateColumn("stock", gorm.Expr("stock - ?", n))
	if res.Error != nil {
		return res.Error
	}
	if res.RowsAffected == 0 {
		return errors.New("out of stock")
	}
	if err := pay(); err != nil {
		return err // want `without giving back .*\(orphan\)`
	}
	return nil
}
