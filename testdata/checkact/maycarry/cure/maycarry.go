// The save gives back the plan that it has loaded, or the default for none, and so uses nothing up.

package maycarry

import (
	"errors"

	"gorm.io/gorm"
)

type Member struct {
	ID                        int
	Plan, Name, City, Country string
}

func Welcome(db *gorm.DB, id int, name string) error {
	var m Member
	if err := db.First(&m, id).Error; err != nil {
		return err
	}
	if m.Plan != "trial" && m.Plan != "" {
		return errors.New("not on trial")
	}
	m.Name = name
	if m.Plan == "" {
		m.Plan = "trial"
	}
	return db.Save(&m).Error
}
