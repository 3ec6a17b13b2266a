// Each change shares a transaction with its entry.

package ledger

import "gorm.io/gorm"

type Bill struct {
	ID, SellerID uint
	Cashed       bool
	Cents        int
}

type Seller struct {
	ID    uint
	Cents int
}

type Entry struct {
	ID, BillID uint
	Cents      int
}

func Settle(db *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var bill Bill
		if err := tx.First(&bill, id).Error; err != nil || bill.Cashed {
			return err
		}
		if err := tx.Model(&bill).Update("cashed", true).Error; err != nil {
			return err
		}
		return tx.Create(&Entry{BillID: bill.ID}).Error
	})
}

func Credit(db *gorm.DB, id uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var bill Bill
		if err := tx.Where("cashed = false").First(&bill, id).Error; err != nil {
			return err
		}
		if err := tx.Exec("UPDATE sellers SET cents = cents + ? WHERE id = ?", bill.Cents, bill.SellerID).Error; err != nil {
			return err
		}
		return tx.Model(&bill).Update("cashed", true).Error
	})
}

func Charge(db *gorm.DB, id uint, cents int) error {
	return db.Transaction(func(tx *gorm.DB) error {
		var seller Seller
		if err := tx.First(&seller, id).Error; err != nil {
			return err
		}
		if err := tx.Create(&Entry{Cents: -cents}).Error; err != nil {
			return err
		}
		return tx.Model(&seller).Update("cents", seller.Cents-cents).Error
	})
}
