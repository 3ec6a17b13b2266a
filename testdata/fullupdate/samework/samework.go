// The count is raised by the very call that loads and saves the row. A step of the same work is not taken for a rival.

package samework

import "gorm.io/gorm"

type Pump struct {
	ID, Starts int
	Note       string
}

func Service(db *gorm.DB) {
	db.Model(&Pump{ID: 1}).Update("starts", gorm.Expr("starts + 1"))
	var pump Pump
	if db.First(&pump, 1).Error == nil {
		pump.Note = "serviced"
		db.Save(&pump)
	}
}
