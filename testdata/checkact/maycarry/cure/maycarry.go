// The save gives back the plan that it has loaded, in a tidier form, and so uses nothing up.

package maycarry

import (
	"errors"
	"strings"

	"gorm.io/gorm"
)

type Member struct {
	ID                        int
	Plan, Name, City, Country string
}

func Edit(db *gorm.DB, id int, plan, name, oldPrefix string) error {
	var m Member
	if err := db.First(&m, id).Error; err != nil {
		return err
	}
	if m.Plan != plan {
		return errors.New("not on that plan")
	}
	m.Name = name
	m.Plan = strings.TrimPrefix(m.Plan, oldPrefix)
	return db.Save(&m).Error
}
