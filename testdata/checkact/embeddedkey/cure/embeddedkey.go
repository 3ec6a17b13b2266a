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
