// A subscriber saves the whole parcel over a new address.

package natssave

import (
	"github.com/nats-io/nats.go"
	"gorm.io/gorm"
)

type Parcel struct {
	ID      uint
	State   string
	Address string
}

func Listen(nc *nats.Conn, db *gorm.DB) error {
	_, err := nc.Subscribe("parcel.scanned", func(m *nats.Msg) {
		var p Parcel
		if db.First(&p, "id = ?", string(m.Data)).Error != nil {
			return
		}
		p.State = "scanned"
		db.Save(&p) // want "lost update"
	})
	return err
}

func Redirect(db *gorm.DB, id uint, to string) error {
	return db.Model(&Parcel{}).Where("id = ?", id).Update("address", to).Error
}
