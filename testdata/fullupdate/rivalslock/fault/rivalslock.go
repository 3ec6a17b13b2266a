// The rival takes another lock than the write-back holds.

package rivalslock

import (
	"sync"

	"gorm.io/gorm"
)

type Kiosk struct {
	ID    int
	Motto string
	Coins int
}

var edits, sales sync.Mutex

func Edit(db *gorm.DB, id int, motto string) error {
	edits.Lock()
	defer edits.Unlock()
	var k Kiosk
	if err := db.First(&k, id).Error; err != nil {
		return err
	}
	k.Motto = motto
	return db.Save(&k).Error // want `kiosks.coins .*lost update`
}

func Sell(db *gorm.DB, id int) error {
	sales.Lock()
	defer sales.Unlock()
	return db.Model(&Kiosk{}).Where("id = ?", id).Update("coins", gorm.Expr("coins + 1")).Error
}
