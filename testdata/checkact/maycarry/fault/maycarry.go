// The save moves the member out of the plan that was tested.

package maycarry

import (
	"errors"

	"gorm.io/gorm"
)

type Member struct {
	ID                        int
	Plan, Name, City, Country string
}

func Edit(db *gorm.DB, id int, plan, name string) error {
	var m Member
	if err := db.First(&m, id).Error; err != nil {
		return err
	}
	if m.Plan != plan {
		return errors.New("not on that plan")
	}
	m.Name = name
	m.Plan = ""
	return db.Save(&m).Error // want "used twice"
}
