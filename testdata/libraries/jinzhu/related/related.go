package related

import (
	"errors"

	"github.com/jinzhu/gorm"
)

type Card struct {
	ID       uint
	WalletID uint
	Uses     int
}

type Label struct{ ID uint }

type Wallet struct {
	ID     uint
	Labels []Label `gorm:"many2many:wallet_labels"`
}

type Bank struct{ db *gorm.DB }

func (b *Bank) Issue(w *Wallet) error {
	var cards []Card
	if b.db.Model(w).Related(&w.Labels, "Labels").Related(&cards); len(cards) >= 3 {
		return errors.New("too many cards")
	}
	return b.db.Create(&Card{WalletID: w.ID}).Error // want `checkact: .*cards.*limit exceeded`
}

func (b *Bank) Labels(w *Wallet) (labels []Label, err error) {
	return labels, b.db.Model(w).Related(&labels, "Labels").Error
}

func (b *Bank) Relabel(w *Wallet, labels []Label) error {
	if err := b.db.Model(w).Association("labels").Clear().Error; err != nil { // want `clearrebuild: .*wallet_labels`
		return err
	}
	return b.db.Model(w).Association("Labels").Append(labels).Error
}

func (b *Bank) ReplaceLabels(w *Wallet, labels []Label) error {
	return b.db.Model(w).Association("Labels").Replace(labels).Error
}

// The record names the table, and the handle's model does not.
func (b *Bank) Use(id uint) error {
	var card Card
	if err := b.db.Model(&Wallet{}).First(&card, id).Error; err != nil {
		return err
	}
	return b.db.Model(&card).Update("uses", card.Uses+1).Error // want `checkact: .*cards.*lost update`
}
