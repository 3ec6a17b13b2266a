// The map holds the change.

package everyfield

import (
	"context"
	"time"

	"gorm.io/gorm"
)

type Printer struct {
	ID    uint
	Room  string
	Toner int
}

func (p Printer) columns() map[string]any { return map[string]any{"room": p.Room, "toner": p.Toner} }

func Poll(ctx context.Context, db *gorm.DB, id uint, level func() int) {
	tick := time.NewTicker(time.Minute)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			toner := level()
			var p Printer
			db.First(&p, id)
			p.Toner = toner
			db.Model(&Printer{ID: id}).Updates(map[string]any{"toner": p.Toner})
		}
	}
}

func Relocate(db *gorm.DB, id uint, room string) error {
	return db.Exec("UPDATE printers SET room = ? WHERE id = ?", room, id).Error
}
