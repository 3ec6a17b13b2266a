// The overlap is sought in Go, and neither caller sees the other's booking.

package overlaploop

import (
	"errors"
	"time"

	"gorm.io/gorm"
)

type Booking struct {
	ID, CourtID  int
	Starts, Ends time.Time
}

type Court struct{ ID int }

func Book(db *gorm.DB, court int, from, to time.Time) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := tx.First(&Court{}, court).Error; err != nil {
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
		return tx.Create(&Booking{CourtID: court, Starts: from, Ends: to}).Error // want "duplicate"
	})
}
