// The UPDATE does the sum.

package embeddedkey

import "gorm.io/gorm"

type Base struct{ ID, Added int64 }

type Album struct {
	*Base
	Title string
	Plays int
}

func byTitle(db *gorm.DB, title string) (*Album, error) {
	album := &Album{Title: title}
	return album, db.Where("title = ?", title).First(album).Error
}

func Play(db *gorm.DB, title string) error {
	album, err := byTitle(db, title)
	if err != nil {
		return err
	}
	return db.Model(album).Update("plays", gorm.Expr("plays + 1")).Error
}

// The ORM puts the new key in the record to which the embedded pointer points. No rival knows that key yet.
func Release(db *gorm.DB, title string) error {
	base := &Base{}
	if err := db.Create(&Album{Base: base, Title: title}).Error; err != nil {
		return err
	}
	var stored Album
	if err := db.Where("id = ?", base.ID).First(&stored).Error; err != nil {
		return err
	}
	return db.Model(&Album{}).Where("id = ?", base.ID).Update("plays", stored.Plays+1).Error
}
