// The rows that come are not those that went.

package otherowner

import "gorm.io/gorm"

type Grant struct {
	ID, UserID uint
	Name       string
}

func May(db *gorm.DB, user uint, name string) bool {
	var n int64
	db.Model(&Grant{}).Where("user_id = ? AND name = ?", user, name).Count(&n)
	return n > 0
}

func Reshuffle(db *gorm.DB, leavers []uint, newcomers []Grant) {
	for _, user := range leavers {
		db.Where("user_id = ?", user).Delete(&Grant{})
	}
	db.Create(&newcomers)
}

func DropGuests(db *gorm.DB, members []Grant) {
	db.Where("name = ?", "guest").Delete(&Grant{})
	db.Create(&members)
}
