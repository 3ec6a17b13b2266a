// A deadline is not written again by the next tick, as a time of day is.

package deadline

import (
	"time"

	"gorm.io/gorm"
)

type Plan struct {
	ID   int
	Card string
	Ends time.Time
}

func SetCard(db *gorm.DB, id int, card string) {
	go func() {
		var p Plan
		db.First(&p, id)
		p.Card = card
		db.Save(&p) // want `plans.ends`
	}()
}

func Cancel(db *gorm.DB, id int) { db.Model(&Plan{ID: id}).Update("ends", time.Now().Add(time.Hour)) }
