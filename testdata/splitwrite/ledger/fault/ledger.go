// A state or a balance, and the row that accounts for it, commit apart.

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
	var bill Bill
	if err := db.First(&bill, id).Error; err != nil || bill.Cashed {
		return err
	}
	if err := db.Model(&bill).Update("cashed", true).Error; err != nil {
		return err
	}
	return db.Create(&Entry{BillID: bill.ID}).Error // want `a retry passes it over \(orphan\)`
}

func Credit(db *gorm.DB, id uint) error {
	var bill Bill
	if err := db.Where("cashed = false").First(&bill, id).Error; err != nil {
		return err
	}
	if err := db.Exec("UPDATE sellers SET cents = cents + ? WHERE id = ?", bill.Cents, bill.SellerID).Error; err != nil {
		return err
	}
	return db.Model(&bill).Update("cashed", true).Error // want `books the amount again \(used twice\)`
}

func Charge(db *gorm.DB, id uint, cents int) error {
	var seller Seller
	if err := db.First(&seller, id).Error; err != nil {
		return err
	}
	if err := db.Create(&Entry{Cents: -cents}).Error; err != nil {
		return err
	}
	return db.Model(&seller).Update("cents", seller.Cents-cents).Error // want `booked on one side only \(orphan\)`
}
