// The repository patches one column.

package eventbus

import (
	"gorm.io/gorm"

	"racevet.test/fixtures/fullupdate/eventbus/cure/bus"
	"racevet.test/fixtures/fullupdate/eventbus/cure/repo"
)

type Member struct {
	ID    uint
	Tier  string
	Email string
}

func (m *Member) promote() { m.Tier = "gold" }

type members interface {
	Get(uint) (*Member, error)
	Put(*Member) error
	Patch(uint, string, any) error
}

type App struct {
	Bus *bus.Bus[uint]
	all members
}

func New(db *gorm.DB) *App {
	a := &App{Bus: &bus.Bus[uint]{}, all: repo.Of[Member]{DB: db}}
	a.Bus.On(a.paid)
	return a
}

func (a *App) paid(id uint) error {
	m, err := a.all.Get(id)
	if err != nil {
		return err
	}
	m.promote()
	return a.all.Patch(id, "tier", m.Tier)
}

func (a *App) Pay(id uint) { a.Bus.Emit(id) }

func (a *App) SetEmail(id uint, to string) error { return a.all.Patch(id, "email", to) }
