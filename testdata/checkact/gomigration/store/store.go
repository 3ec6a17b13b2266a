// The keys come from Go migrations that this program does not import, on tables with a prefix.
package store

import (
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"
)

var errTaken = errors.New("taken")

type Paddler struct {
	ID    uint
	Email string
	Nick  string `gorm:"uniqueIndex"`
}

type Club struct{ db *gorm.DB }

func Open(d gorm.Dialector) (*Club, error) {
	db, err := gorm.Open(d, &gorm.Config{NamingStrategy: schema.NamingStrategy{TablePrefix: "club_"}})
	return &Club{db}, err
}

func (c *Club) Join(email string) error {
	var n int64
	if err := c.db.Model(&Paddler{}).Where("email = ?", email).Count(&n).Error; err != nil || n > 0 {
		return errTaken
	}
	return c.db.Create(&Paddler{Email: email}).Error
}

func (c *Club) JoinAs(nick, email string) error {
	var n int64
	if err := c.db.Model(&Paddler{}).Where("nick = ?", nick).Count(&n).Error; err != nil || n > 0 {
		return errTaken
	}
	return c.db.Create(&Paddler{Nick: nick, Email: email}).Error // want `find nothing in club_paddlers by nick.*duplicate`
}
