// A user's grants are deleted and inserted again in separate commits.

package oneowner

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

func Replace(db *gorm.DB, user uint, names []string) error {
	if err := db.Where("user_id = ?", user).Delete(&Grant{}).Error; err != nil { // want `is emptied here .*\(half-built value\)`
		return err
	}
	for _, name := range names {
		if err := db.Create(&Grant{UserID: user, Name: name}).Error; err != nil {
			return err
		}
	}
	return nil
}
