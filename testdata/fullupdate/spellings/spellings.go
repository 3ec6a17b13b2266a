// Write-backs by REPLACE and in batches, and two that are guarded.

package spellings

import (
	"database/sql"

	"gorm.io/gorm"
)

func Ping(db *sql.DB, id int) {
	go func() {
		var name string
		if db.QueryRow("SELECT name FROM devices WHERE id = ?", id).Scan(&name) == nil {
			db.Exec("REPLACE INTO devices (id, name, online) VALUES (?, ?, true)", id, name) // want `lost update`
		}
	}()
}

func RenameDevice(db *sql.DB, id int, name string) {
	db.Exec("UPDATE devices SET name = ? WHERE id = ?", name, id)
}

// PostgreSQL changes xmin with every write.
func Tag(db *sql.DB, id int, tag string) {
	go func() {
		var name, seen string
		if db.QueryRow("SELECT name, xmin FROM posts WHERE id = $1", id).Scan(&name, &seen) == nil {
			db.Exec("UPDATE posts SET name = $1, tag = $2 WHERE id = $3 AND xmin = $4", name, tag, id, seen)
		}
	}()
}

func RenamePost(db *sql.DB, id int, name string) {
	db.Exec("UPDATE posts SET name = $1 WHERE id = $2", name, id)
}

type Listing struct {
	ID, Cents int
	Indexed   bool
}

func Reindex(db *gorm.DB) {
	go func() {
		var batch []Listing
		db.FindInBatches(&batch, 100, func(tx *gorm.DB, _ int) error { // want `lost update`
			for i := range batch {
				batch[i].Indexed = true
			}
			return tx.Save(&batch).Error
		})
	}()
}

func Reprice(db *gorm.DB, id, cents int) { db.Model(&Listing{ID: id}).Update("cents", cents) }

type Kiosk struct {
	ID              int
	Label, Firmware string
}

// The column that was only loaded is taken out again.
func Boot(db *gorm.DB, id int, firmware string) {
	go func() {
		var k Kiosk
		db.First(&k, id)
		columns := map[string]any{"label": k.Label, "firmware": firmware}
		delete(columns, "label")
		db.Model(&Kiosk{ID: id}).Updates(columns)
	}()
}

func Relabel(db *gorm.DB, id int, label string) { db.Model(&Kiosk{ID: id}).Update("label", label) }
