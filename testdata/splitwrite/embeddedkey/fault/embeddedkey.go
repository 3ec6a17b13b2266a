// The key that ties the two rows is generated into an embedded pointer.

package embeddedkey

import "gorm.io/gorm"

type Base struct {
	ID int64 `gorm:"primaryKey"`
}

type Album struct {
	*Base
	Title string
}

type Track struct {
	*Base
	AlbumID int64
	Title   string
}

func Release(db *gorm.DB, title, first string) error {
	album := &Album{Base: &Base{}, Title: title}
	if err := db.Create(&album).Error; err != nil {
		return err
	}
	return db.Create(&Track{AlbumID: album.ID, Title: first}).Error // want "the write to albums.*orphan"
}
