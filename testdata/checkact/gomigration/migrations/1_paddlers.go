// Package migrations makes two keys and drops one.
package migrations

import "gorm.io/gorm"

func Up(tx *gorm.DB) error {
	type Paddler struct {
		ID    uint
		Email string `gorm:"uniqueIndex"`
		Nick  string `gorm:"uniqueIndex"`
	}
	if err := tx.AutoMigrate(&Paddler{}); err != nil {
		return err
	}
	return tx.Migrator().DropIndex(&Paddler{}, "idx_club_paddlers_nick")
}

func Down(tx *gorm.DB) error { return tx.Migrator().DropTable("club_paddlers") }
