// Each function looks a row up, and then saves one. What it saves is neither a second such row nor a claim of the first.

package savedrecord

import (
	"errors"
	"strings"

	"github.com/jmoiron/sqlx"
	"gorm.io/gorm"
)

var errTaken = errors.New("taken")

type Member struct {
	ID         int
	Nick, Kind string
	Bio        string
}

type Handle struct {
	ID         int
	Name, Kind string
}

// The record is of another kind.
func Alias(db *gorm.DB, id int, name string) error {
	var n int64
	if db.Model(&Handle{}).Where("name = ? AND kind = 'main'", name).Count(&n).Error != nil || n > 0 {
		return errTaken
	}
	return db.Save(&Handle{ID: id, Name: name, Kind: "alias"}).Error
}

// The update picks its rows by that very name, so it makes no second one.
func Revive(db *sqlx.DB, name string) error {
	var n int
	if db.Get(&n, "SELECT count(*) FROM brands WHERE name = $1 AND state = 'live'", name) != nil || n > 0 {
		return errTaken
	}
	_, err := db.Exec("UPDATE brands SET name = $1, state = 'live' WHERE name = $1", name)
	return err
}

type Invite struct {
	ID          int
	Token, Note string
}

type Post struct {
	ID          int
	Slug, Title string
}

// A library has made the text from the old one and the request, in a record that is saved whole.
func Retitle(db *gorm.DB, id int, old, wanted string) error {
	var post Post
	if err := db.First(&post, id).Error; err != nil {
		return err
	}
	post.Title = strings.ReplaceAll(post.Title, old, wanted)
	return db.Save(&post).Error
}

type Room struct {
	ID         int
	Name, Kind string
}

// The record is renamed, and saved with the kind by which it was found too.
func Rename(db *gorm.DB, old, name string) error {
	var room Room
	if err := db.Where("kind = 'public' AND name = ?", old).First(&room).Error; err != nil {
		return err
	}
	room.Name = name
	return db.Save(&room).Error
}

// The record keeps the nick that it had, which is the one that is looked up.
func Edit(db *gorm.DB, id int, bio string) error {
	var member, other Member
	if err := db.First(&member, id).Error; err != nil {
		return err
	}
	if db.Where("nick = ? AND id <> ?", member.Nick, id).First(&other).Error == nil {
		return errTaken
	}
	if bio == "" {
		member.Nick = ""
	}
	member.Bio = bio
	return db.Save(&member).Error
}
