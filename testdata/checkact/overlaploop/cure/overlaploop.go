// The court's row is locked before its bookings are listed.

package overlaploop

import (
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type Booking struct {
	ID, CourtID  int
	Starts, Ends time.Time
}

type Court struct{ ID int }

func Book(db *gorm.DB, court int, from, to time.Time) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := tx.Clauses(clause.Locking{Strength: "UPDATE"}).First(&Court{}, court).Error; err != nil {
			return err
		}
		var booked []Booking
		if err := tx.Where("court_id = ?", court).Find(&booked).Error; err != nil {
			return err
		}
		for _, b := range booked {
			if from.Before(b.Ends) && to.After(b.Starts) {
				return errors.New("taken")
			}
		}
		return tx.Create(&Booking{CourtID: court, Starts: from, Ends: to}).Error
	})
}
