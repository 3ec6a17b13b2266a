// What is saved came from the message, or leaves out the rival's column.

package freshrecord

import (
	"encoding/json"

	"github.com/nats-io/nats.go"
	"gorm.io/gorm"
)

type Quote struct {
	ID     uint
	Bid    int
	Pinned bool
}

func Listen(nc *nats.Conn, db *gorm.DB) error {
	if _, err := nc.Subscribe("quote.replaced", func(m *nats.Msg) { replace(db, m.Data) }); err != nil {
		return err
	}
	_, err := nc.Subscribe("quote.withdrawn", func(m *nats.Msg) {
		var q Quote
		db.First(&q, "id = ?", string(m.Data))
		q.Bid = 0
		db.Omit("pinned").Save(&q)
	})
	return err
}

func replace(db *gorm.DB, data []byte) {
	var q Quote
	if json.Unmarshal(data, &q) == nil {
		db.Save(&q)
	}
}

func Pin(db *gorm.DB, id uint) error { return db.Model(&Quote{ID: id}).Update("pinned", true).Error }
