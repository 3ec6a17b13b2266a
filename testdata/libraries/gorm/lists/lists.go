package lists

import (
	"errors"

	"gorm.io/gorm"
)

type Song struct {
	ID    uint
	Title string
}

type Playlist struct {
	ID    uint
	Name  string
	Songs []Song `gorm:"many2many:playlist_songs"`
}

type Album struct {
	ID    uint
	Songs *[]Song `gorm:"many2many:AlbumTrack;joinForeignKey:RecordID"`
}

type Guest struct {
	ID     uint
	RoomID *uint
}

type Room struct {
	ID     uint
	Guests []Guest
}

type Library struct{ db *gorm.DB }

var errFull = errors.New("full")

func (l *Library) Playlist(id uint) (p Playlist, err error) {
	return p, l.db.Preload("Songs").First(&p, id).Error
}

func (l *Library) Tracks(a *Album) (songs []Song, err error) {
	return songs, l.db.Model(a).Association("Songs").Find(&songs)
}

func (l *Library) Add(p *Playlist, s *Song) error {
	if l.db.Model(p).Association("Songs").Count() >= 50 {
		return errFull
	}
	return l.db.Model(p).Association("Songs").Append(s) // want `checkact: .*playlist_songs.*limit exceeded`
}

func (l *Library) Refill(p *Playlist, songs []Song) error {
	if err := l.db.Model(p).Association("Songs").Clear(); err != nil { // want `clearrebuild: .*playlist_songs`
		return err
	}
	return l.db.Model(p).Association("Songs").Append(songs)
}

// Replace adds the new songs before it takes the others out.
func (l *Library) Replace(p *Playlist, songs []Song) error {
	return l.db.Model(p).Association("Songs").Replace(songs)
}

// Only the songs that are named leave the list.
func (l *Library) Swap(p *Playlist, out, in []Song) error {
	if err := l.db.Model(p).Association("Songs").Delete(out); err != nil {
		return err
	}
	return l.db.Model(p).Association("Songs").Append(in)
}

func (l *Library) Recut(id uint, ids []uint) error {
	var a Album
	var songs []Song
	l.db.Preload("Songs").First(&a, id)
	l.db.Find(&songs, ids)
	if err := l.db.Model(&a).Association("Songs").Delete(a.Songs); err != nil { // want `clearrebuild: .*album_tracks`
		return err
	}
	a.Songs = &songs
	return l.db.Save(&a).Error
}

func (l *Library) RefillInTx(p *Playlist, songs []Song) error {
	return l.db.Transaction(func(tx *gorm.DB) error {
		if err := tx.Model(p).Association("Songs").Clear(); err != nil {
			return err
		}
		return tx.Model(p).Association("Songs").Append(songs)
	})
}

// The playlist and its links are one transaction.
func (l *Library) Create(name string, s Song) error {
	return l.db.Create(&Playlist{Name: name, Songs: []Song{s}}).Error
}

func (l *Library) Close(r *Room) error {
	return l.db.Transaction(func(tx *gorm.DB) error {
		if err := l.db.Model(r).Association("Guests").Clear(); err != nil { // want `splitwrite: the write to guests`
			return err
		}
		return tx.Delete(r).Error
	})
}

// The count is of the table that the page was read from.
func (l *Library) Admit(room uint) error {
	var page []Guest
	var total int64
	if l.db.Where("room_id = ?", room).Limit(2).Find(&page).Limit(-1).Count(&total); total >= 4 {
		return errFull
	}
	return l.db.Create(&Guest{RoomID: &room}).Error // want `checkact: .*limit exceeded`
}
