// The delete picks one row by its unique key.

package uniquekey

import "gorm.io/gorm"

type Client struct {
	ID    uint
	Email string `gorm:"uniqueIndex"`
}

func Swap(db *gorm.DB, email string, others []Client) error {
	db.Where("email = ?", email).Delete(&Client{})
	return db.Create(&others).Error
}

func All(db *gorm.DB) (all []Client) {
	db.Find(&all)
	return all
}
