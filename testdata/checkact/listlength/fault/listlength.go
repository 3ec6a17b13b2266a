// The length of a list is held against a cap.

package listlength

import (
	"errors"

	"gorm.io/gorm"
)

type Card struct {
	ID, DeckID int
	Text       string
}

func Add(db *gorm.DB, deck int, text string) error {
	var cards []Card
	if err := db.Where("deck_id = ?", deck).Find(&cards).Error; err != nil {
		return err
	}
	if len(cards) >= 60 {
		return errors.New("the deck is full")
	}
	return db.Create(&Card{DeckID: deck, Text: text}).Error // want "limit exceeded"
}
