// The deletes share a transaction.

package cascade

import "gorm.io/gorm"

func Expel(db *gorm.DB, user uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := tx.Exec("DELETE FROM users WHERE id = ?", user).Error; err != nil {
			return err
		}
		return tx.Exec("DELETE FROM tokens WHERE user_id = ?", user).Error
	})
}

func Discard(db *gorm.DB, order uint) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := tx.Exec("DELETE FROM lines WHERE order_id = ?", order).Error; err != nil {
			return err
		}
		return tx.Exec("DELETE FROM orders WHERE id = ?", order).Error
	})
}
