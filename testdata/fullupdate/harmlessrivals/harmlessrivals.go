// A job saves whole rows, and a handler writes the same table. What the handler writes is not lost, or is not missed.

package harmlessrivals

import (
	"crypto/rand"
	"time"

	"gorm.io/gorm"
)

type Feed struct {
	ID      int
	Slug    string
	Title   string
	Fetched int
	Seen    time.Time
	Owner   int
	Kind    string
	Token   string
}

func Poll(db *gorm.DB, slug string) {
	for range time.Tick(time.Minute) {
		var feed Feed
		if db.Where("slug = ? AND kind = 'rss'", slug).First(&feed).Error == nil {
			feed.Fetched = 1
			db.Save(&feed)
		}
	}
}

// The next visit writes the time again.
func Visit(db *gorm.DB, id int) error {
	return db.Model(&Feed{ID: id}).Update("seen", time.Now()).Error
}

// The column is given the value by which its row was found.
func Adopt(db *gorm.DB, owner int) error {
	return db.Model(&Feed{}).Where("owner = ?", owner).Update("owner", owner).Error
}

// The record is of the rival's own making, and has only constants.
func Reset(db *gorm.DB, id int) error {
	return db.Save(&Feed{ID: id, Title: "untitled", Kind: "rss"}).Error
}

// The record has another value in the column by which the job finds its row.
func Alias(db *gorm.DB, id int, slug string) error {
	return db.Save(&Feed{ID: id, Slug: slug, Kind: "rss"}).Error
}

// The record lies outside the job's filter.
func Podcast(db *gorm.DB, id int, title string) error {
	return db.Save(&Feed{ID: id, Title: title, Kind: "podcast"}).Error
}

// The record is a new one, which only refers to another row.
func Subscribe(db *gorm.DB, id int, name string) error {
	var owner Reader
	if err := db.Where("name = ?", name).First(&owner).Error; err != nil {
		return err
	}
	return db.Save(&Feed{ID: id, Owner: owner.ID, Kind: "rss"}).Error
}

type Reader struct {
	ID   int
	Name string
}

// The rival completes a row that it has just made.
func Create(db *gorm.DB, title string) error {
	feed := Feed{Kind: "rss"}
	if err := db.Create(&feed).Error; err != nil {
		return err
	}
	feed.Title = title
	return db.Save(&feed).Error
}

// The rival completes a row that it knows by a random token.
func Import(db *gorm.DB, title string) error {
	feed := Feed{Title: title, Kind: "rss", Token: rand.Text()}
	return db.Where("token = ?", feed.Token).Updates(&feed).Error
}
