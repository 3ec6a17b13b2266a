// The rival takes the lock that the write-back holds.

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

var kiosks sync.Mutex

func Edit(db *gorm.DB, id int, motto string) error {
	kiosks.Lock()
	defer kiosks.Unlock()
	var k Kiosk
	if err := db.First(&k, id).Error; err != nil {
		return err
	}
	k.Motto = motto
	return db.Save(&k).Error
}

func Sell(db *gorm.DB, id int) error {
	kiosks.Lock()
	defer kiosks.Unlock()
	return db.Model(&Kiosk{}).Where("id = ?", id).Update("coins", gorm.Expr("coins + 1")).Error
}
