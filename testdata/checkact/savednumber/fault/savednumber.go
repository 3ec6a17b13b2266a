// Two callers both insert the next number.

package savednumber

import (
	"fmt"

	"gorm.io/gorm"
)

type Edition struct {
	ID, BookID, Number int
	File               string
}

func insertNext(db *gorm.DB, book int) (*Edition, error) {
	var last Edition
	if err := db.Where("book_id = ?", book).Order("number DESC").First(&last).Error; err != nil {
		return nil, err
	}
	next := &Edition{BookID: book, Number: last.Number + 1}
	return next, db.Create(next).Error // want "both store the next.*duplicate"
}

func Publish(db *gorm.DB, book int) error {
	next, err := insertNext(db, book)
	if err != nil {
		return err
	}
	next.File = fmt.Sprintf("%d.pdf", next.ID)
	return db.Save(next).Error
}
