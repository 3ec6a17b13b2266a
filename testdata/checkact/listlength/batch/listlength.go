// The length of a list only says when a batch is full.

package listlength

import "gorm.io/gorm"

type Card struct {
	ID, DeckID int
	Text       string
}

func Double(db *gorm.DB, deck int) error {
	var cards []Card
	if err := db.Where("deck_id = ?", deck).Find(&cards).Error; err != nil {
		return err
	}
	var batch []Card
	for _, c := range cards {
		batch = append(batch, Card{DeckID: deck, Text: c.Text})
		if len(batch) >= 100 {
			if err := db.Create(&batch).Error; err != nil {
				return err
			}
			batch = nil
		}
	}
	if len(batch) == 0 {
		return nil
	}
	return db.Create(&batch).Error
}
