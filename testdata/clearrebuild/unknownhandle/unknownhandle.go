// The handle comes from code that is out of sight, and may be a transaction.

package unknownhandle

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

func Replace(conn func() *gorm.DB, user uint, names []string) error {
	db := conn()
	if err := db.Where("user_id = ?", user).Delete(&Grant{}).Error; err != nil {
		return err
	}
	for _, name := range names {
		if err := db.Create(&Grant{UserID: user, Name: name}).Error; err != nil {
			return err
		}
	}
	return nil
}
