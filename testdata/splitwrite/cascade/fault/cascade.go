// A row and those that refer to it are deleted in separate commits.

package cascade

import "gorm.io/gorm"

func Expel(db *gorm.DB, user uint) error {
	if err := db.Exec("DELETE FROM users WHERE id = ?", user).Error; err != nil {
		return err
	}
	return db.Exec("DELETE FROM tokens WHERE user_id = ?", user).Error // want `half deleted \(orphan\)`
}

func Discard(db *gorm.DB, order uint) error {
	if err := db.Exec("DELETE FROM lines WHERE order_id = ?", order).Error; err != nil {
		return err
	}
	return db.Exec("DELETE FROM orders WHERE id = ?", order).Error // want `half deleted \(orphan\)`
}
