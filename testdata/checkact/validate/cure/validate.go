// A functional key in the DDL backs it.

package validate

import (
	"errors"

	"gorm.io/gorm"
)

type Team struct {
	ID   uint
	Org  uint
	Name string
}

func (t *Team) Validate(db *gorm.DB) error {
	err := db.Where("org = ? AND lower(name) = lower(?)", t.Org, t.Name).First(&Team{}).Error
	switch {
	case err == nil:
		return errors.New("name is taken")
	case errors.Is(err, gorm.ErrRecordNotFound):
		return nil
	default:
		return err
	}
}

func Migrate(db *gorm.DB) error {
	return db.Exec("CREATE UNIQUE INDEX teams_name ON teams (org, lower(name))").Error
}

func Create(db *gorm.DB, t *Team) error {
	if err := t.Validate(db); err != nil {
		return err
	}
	return db.Create(t).Error
}
