// The mark moves in one transaction.

package movedmark

import "gorm.io/gorm"

type Address struct {
	ID        uint
	UserID    uint
	Preferred bool
}

func prefer(db *gorm.DB, user, address uint) error {
	if err := db.Model(&Address{}).Where("user_id = ?", user).Update("preferred", false).Error; err != nil {
		return err
	}
	return db.Model(&Address{}).Where("id = ?", address).Update("preferred", true).Error
}

func Prefer(db *gorm.DB, user, address uint) error {
	return db.Transaction(func(tx *gorm.DB) error { return prefer(tx, user, address) })
}
