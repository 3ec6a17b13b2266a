// A session keeps its record and saves it on each message.

package keptinfield

import (
	"time"

	"github.com/nats-io/nats.go"
	"gorm.io/gorm"
)

type Device struct {
	ID    uint
	Muted bool
	Seen  time.Time
}

type session struct {
	db     *gorm.DB
	device *Device
}

func (s *session) heard(*nats.Msg) {
	s.device.Seen = time.Now()
	s.db.Save(s.device) // want "lost update"
}

func Attach(nc *nats.Conn, db *gorm.DB, id string) error {
	s := &session{db: db, device: &Device{}}
	if err := db.First(s.device, "id = ?", id).Error; err != nil {
		return err
	}
	_, err := nc.QueueSubscribe("ping."+id, "devices", s.heard)
	return err
}

func Mute(db *gorm.DB, id uint) error { return db.Model(&Device{ID: id}).Update("muted", true).Error }
