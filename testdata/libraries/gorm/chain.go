package gorm

import (
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type Purse struct {
	ID     uint
	Credit int
}

// After the first call, a chain changes in place.
func SpendInPlace(db *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var p Purse
		q := tx.Where("id = ?", id)
		q.Clauses(clause.Locking{Strength: "UPDATE"})
		if err := q.First(&p).Error; err != nil || p.Credit < 10 {
			return errRefused
		}
		return tx.Model(&p).Update("credit", p.Credit-10).Error
	})
}

// A session does not, so this locks nothing.
func SpendOnSession(db *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var p Purse
		q := tx.Where("id = ?", id).Session(&gorm.Session{})
		q.Clauses(clause.Locking{Strength: "UPDATE"})
		if err := q.First(&p).Error; err != nil || p.Credit < 10 {
			return errRefused
		}
		return tx.Model(&p).Update("credit", p.Credit-10).Error // want `checkact: .*purses.credit.*limit exceeded`
	})
}

type Toll struct{ ID, PurseID uint }

// The hook runs in the transaction of the insert, so its row lock holds.
func (t *Toll) BeforeCreate(tx *gorm.DB) error {
	var p Purse
	if err := tx.Clauses(clause.Locking{Strength: "UPDATE"}).First(&p, t.PurseID).Error; err != nil || p.Credit < 1 {
		return errRefused
	}
	return tx.Model(&p).Update("credit", p.Credit-1).Error
}

func Pass(db *gorm.DB, purse uint) error { return db.Create(&Toll{PurseID: purse}).Error }

type Badge struct {
	ID   uint
	Name string
}

func (b *Badge) BeforeCreate(tx *gorm.DB) error {
	var n int64
	if err := tx.Model(&Badge{}).Where("name = ?", b.Name).Count(&n).Error; err != nil || n > 0 {
		return errRefused
	}
	return nil
}

func Award(db *gorm.DB, name string) error {
	return db.Create(&Badge{Name: name}).Error // want `checkact: .*badges by name.*duplicate`
}

// Save goes by its record's key, and not by the empty model's.
func Refund(db *gorm.DB, id uint) error {
	var p Purse
	if err := db.First(&p, id).Error; err != nil {
		return err
	}
	p.Credit += 10
	return db.Model(&Purse{}).Where("id = ?", id).Save(&p).Error // want `checkact: .*purses.credit.*lost update`
}

// Returning fills the model from the row that the transaction now holds, so the test is not of the earlier read.
func SpendThenTest(db *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var p Purse
		if err := tx.First(&p, id).Error; err != nil {
			return err
		}
		err := tx.Model(&p).Clauses(clause.Returning{}).Update("credit", gorm.Expr("credit - 10")).Error
		if err != nil || p.Credit < 1 {
			return errRefused
		}
		return tx.Model(&p).Update("credit", gorm.Expr("credit - 1")).Error
	})
}

// Save of a list overwrites the rows that are there.
func RefundAll(db *gorm.DB) error {
	var purses []Purse
	if err := db.Find(&purses).Error; err != nil {
		return err
	}
	for i := range purses {
		purses[i].Credit += 10
	}
	return db.Save(&purses).Error // want `purses.credit.*lost update`
}
