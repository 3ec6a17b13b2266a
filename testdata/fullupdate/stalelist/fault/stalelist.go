// The column list keeps one loaded column, and a plain transaction is no guard.

package stalelist

import "gorm.io/gorm"

type Host struct {
	ID    uint
	Up    bool
	Notes string
	Rack  string
}

func Down(db *gorm.DB, id uint) {
	go db.Transaction(func(tx *gorm.DB) error {
		var h Host
		if err := tx.First(&h, id).Error; err != nil {
			return err
		}
		h.Up = false
		return tx.Model(&h).Select("up", "notes").Updates(h).Error // want "lost update"
	})
}

func Annotate(db *gorm.DB, id uint, notes string) error {
	return db.Model(&Host{ID: id}).Update("notes", notes).Error
}
