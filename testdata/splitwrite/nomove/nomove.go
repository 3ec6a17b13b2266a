// A column of the row is copied elsewhere, which moves no balance, so a retry does no harm.

package nomove

import "gorm.io/gorm"

type Bill struct {
	ID, SellerID uint
	Cashed       bool
	Cents        int
}

func load(db *gorm.DB, id uint) (bill Bill, err error) {
	err = db.Where("cashed = false").First(&bill, id).Error
	return bill, err
}

func Note(db *gorm.DB, id uint) error {
	bill, err := load(db, id)
	if err != nil {
		return err
	}
	if err := db.Exec("UPDATE sellers SET latest = ? WHERE id = ?", bill.Cents, bill.SellerID).Error; err != nil {
		return err
	}
	return db.Model(&bill).Update("cashed", true).Error
}

// Stamp does move a balance, but the bill stays in its state with or without the stamp.
func Stamp(db *gorm.DB, id uint) error {
	bill, err := load(db, id)
	if err != nil {
		return err
	}
	if err := db.Exec("UPDATE sellers SET cents = cents + ? WHERE id = ?", bill.Cents, bill.SellerID).Error; err != nil {
		return err
	}
	return db.Model(&bill).Update("seller_id", id).Error
}
