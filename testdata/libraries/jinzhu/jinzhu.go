package jinzhu

import "github.com/jinzhu/gorm"

type Tag struct {
	ID   uint   `gorm:"primary_key"`
	Slug string `gorm:"unique_index"`
	Name string
	Uses int
}

func ByName(db *gorm.DB, name, slug string) error {
	if db.Where("name = ?", name).First(&Tag{}).RecordNotFound() {
		return db.Create(&Tag{Name: name, Slug: slug}).Error // want `checkact: .*duplicate.*unique key.*name`
	}
	return nil
}

func BySlug(db *gorm.DB, slug string) error {
	if err := db.Where("slug = ?", slug).First(&Tag{}).Error; !gorm.IsRecordNotFoundError(err) {
		return err
	}
	return db.Create(&Tag{Slug: slug}).Error
}

func Use(db *gorm.DB, id uint) error {
	var tag Tag
	if err := db.First(&tag, id).Error; err != nil {
		return err
	}
	return db.Model(&tag).Update("uses", tag.Uses+1).Error // want `checkact: .*lost update`
}

// Version 1 honours this option.
func UseLocked(db *gorm.DB, id uint) error {
	tx := db.Begin()
	defer tx.RollbackUnlessCommitted()
	var tag Tag
	if err := tx.Set("gorm:query_option", "FOR UPDATE").First(&tag, id).Error; err != nil {
		return err
	}
	if err := tx.Model(&tag).Update("uses", tag.Uses+1).Error; err != nil {
		return err
	}
	return tx.Commit().Error
}
