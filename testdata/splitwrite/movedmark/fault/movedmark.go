// If the second write fails, the user has no preferred address.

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
	return db.Model(&Address{}).Where("id = ?", address).Update("preferred", true).Error // want "no row has the mark .*orphan"
}

func Prefer(db *gorm.DB, user, address uint) error {
	return prefer(db, user, address)
}
