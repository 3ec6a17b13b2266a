// The length of a list only says whether there is anything to do.

package listlength

import (
	"errors"

	"gorm.io/gorm"
)

type Card struct {
	ID, DeckID int
	Text       string
}

func Clear(db *gorm.DB, deck int) error {
	var cards []Card
	if err := db.Where("deck_id = ?", deck).Find(&cards).Error; err != nil {
		return err
	}
	if len(cards) < 1 {
		return errors.New("nothing to clear")
	}
	return db.Where("deck_id = ?", deck).Delete(&Card{}).Error
}
