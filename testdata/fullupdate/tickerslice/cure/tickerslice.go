// A fresh struct carries only the change.

package tickerslice

import (
	"time"

	"gorm.io/gorm"
)

type Lease struct {
	ID      uint
	Tenant  string
	Overdue bool
}

func Sweep(db *gorm.DB) {
	for range time.Tick(time.Minute) {
		var due []Lease
		db.Where("overdue = ?", false).Find(&due)
		for _, l := range due {
			db.Model(&Lease{ID: l.ID}).Updates(Lease{Overdue: true})
		}
	}
}

func Assign(db *gorm.DB, id uint, tenant string) error {
	return db.Model(&Lease{ID: id}).Update("tenant", tenant).Error
}
