// The lock is taken within a transaction, but guards no test. So it has no latent fault to report.

package notlatent

import (
	"sync"

	"gorm.io/gorm"
)

var mu sync.Mutex

type Meter struct {
	ID, Ticks int
	Note      string
}

func Annotate(db *gorm.DB, id int, note string) error {
	tx := db.Begin()
	defer tx.Rollback()
	mu.Lock()
	defer mu.Unlock()
	var meter Meter
	if err := tx.First(&meter, id).Error; err != nil {
		return err
	}
	meter.Note = note
	if err := tx.Save(&meter).Error; err != nil {
		return err
	}
	return tx.Commit().Error
}

func Tick(db *gorm.DB, id int) error {
	mu.Lock()
	defer mu.Unlock()
	return db.Model(&Meter{ID: id}).Update("ticks", gorm.Expr("ticks + 1")).Error
}
