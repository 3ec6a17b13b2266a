// A record that either of two reads has left blank is never saved.

package blankrecord

import (
	"reflect"

	"gorm.io/gorm"
)

type Install struct {
	ID     uint
	App    string
	Name   string
	Status string
}

func Stop(db *gorm.DB, app, name string) error {
	var byApp, byName, install Install
	if name == "" {
		db.Where("app = ?", app).First(&byApp)
		install = byApp
	} else {
		db.Where("app = ? AND name = ?", app, name).First(&byName)
		install = byName
	}
	if reflect.DeepEqual(install, Install{}) {
		return nil
	}
	install.Status = "stopped"
	return db.Save(&install).Error
}
