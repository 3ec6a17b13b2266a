// A column that holds a map is loaded, changed in place and stored.

package editedmap

import (
	"encoding/json"

	"gorm.io/gorm"
)

type Book struct {
	ID     uint
	Labels map[string]string `gorm:"serializer:json"`
}

func Label(db *gorm.DB, id uint, key, value string) error {
	var book Book
	if err := db.First(&book, id).Error; err != nil {
		return err
	}
	book.Labels[key] = value
	return db.Model(&Book{}).Where("id = ?", id).Update("labels", book.Labels).Error // want "books.labels .*lost update"
}

func Unlabel(db *gorm.DB, id uint, key string) error {
	var book Book
	if err := db.First(&book, id).Error; err != nil {
		return err
	}
	delete(book.Labels, key)
	text, _ := json.Marshal(book.Labels)
	return db.Exec("UPDATE books SET labels = ? WHERE id = ?", text, id).Error // want "books.labels .*lost update"
}
