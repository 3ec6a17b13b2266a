// A unique key refuses the second insert, and the save only repeats the number.

package savednumber

import (
	"fmt"

	"gorm.io/gorm"
)

type Edition struct {
	ID     int
	BookID int `gorm:"uniqueIndex:edition"`
	Number int `gorm:"uniqueIndex:edition"`
	File   string
}

func Publish(db *gorm.DB, book int) error {
	var last Edition
	if err := db.Where("book_id = ?", book).Order("number DESC").First(&last).Error; err != nil {
		return err
	}
	next := Edition{BookID: book, Number: last.Number + 1}
	if err := db.Create(&next).Error; err != nil {
		return err
	}
	next.File = fmt.Sprintf("%d.pdf", next.ID)
	return db.Save(&next).Error
}
