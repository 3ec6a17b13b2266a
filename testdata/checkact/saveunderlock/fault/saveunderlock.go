// A lock keeps two top-ups apart, but a purchase takes none. The save may also insert, which is a second candidate of one statement.

package saveunderlock

import (
	"sync"

	"gorm.io/gorm"
)

type Purse struct {
	ID    uint
	Owner string `gorm:"unique"`
	Coins int
}

var mu sync.Mutex

func TopUp(db *gorm.DB, owner string, coins int) error {
	mu.Lock()
	defer mu.Unlock()
	var purse Purse
	db.FirstOrInit(&purse, Purse{Owner: owner})
	purse.Coins += coins
	return db.Save(&purse).Error // want "lost update"
}

func Buy(db *gorm.DB, id uint) error {
	return db.Model(&Purse{ID: id}).Update("coins", gorm.Expr("coins - 1")).Error
}
