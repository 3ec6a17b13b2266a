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

func KeepOnly(db *gorm.DB, deck, kept int) error {
	var cards []Card
	if err := db.Where("deck_id = ?", deck).Find(&cards).Error; err != nil {
		return err
	}
	cards = append(cards[:kept], cards[kept+1:]...)
	if len(cards) < 1 {
		return errors.New("nothing to clear")
	}
	for _, c := range cards {
		if err := db.Where("deck_id = ? AND id = ?", deck, c.ID).Delete(&Card{}).Error; err != nil {
			return err
		}
	}
	return nil
}
