// The lock is released before the save commits. That is the lock's fault, and fullupdate says nothing of it.

package writeback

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
	return db.Transaction(func(tx *gorm.DB) error {
		mu.Lock() // want "txlock: .*released.*lost update"
		defer mu.Unlock()
		var meter Meter
		if err := tx.First(&meter, id).Error; err != nil {
			return err
		}
		meter.Ticks++
		meter.Note = note
		return tx.Save(&meter).Error
	})
}
