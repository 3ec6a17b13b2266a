// The key lies behind an embedded pointer. The save updates the row that was loaded, and one play is lost.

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
	album.Plays++
	return db.Save(album).Error // want "albums.plays.*lost update"
}
