// The second row is a link, whose primary key is made of its two references.

package linkrow

import "gorm.io/gorm"

type Team struct {
	ID   string
	Name string
}

type Member struct {
	TeamID string `gorm:"primaryKey"`
	UserID string `gorm:"primaryKey"`
}

func Found(db *gorm.DB, id, name, user string) error {
	if err := db.Create(&Team{ID: id, Name: name}).Error; err != nil {
		return err
	}
	return db.Create(&Member{TeamID: id, UserID: user}).Error // want "orphan"
}
