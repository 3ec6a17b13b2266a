// The statement comes back from a library that ran the callback, and so may well be the transaction's.

package madeincallback

import (
	"github.com/sourcegraph/conc/iter"
	"gorm.io/gorm"
)

type Copy struct {
	ID   uint
	Name string
}

type Usage struct {
	ID    uint
	Files int
}

func Add(db *gorm.DB, names []string) error {
	return db.Transaction(func(tx *gorm.DB) error {
		inserts := iter.Map(names, func(*string) *gorm.DB { return tx.Table("copies") })
		for i, insert := range inserts {
			if err := insert.Create(&Copy{Name: names[i]}).Error; err != nil {
				return err
			}
		}
		return tx.Model(&Usage{ID: 1}).Update("files", gorm.Expr("files + 1")).Error
	})
}
