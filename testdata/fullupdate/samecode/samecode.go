// One edit runs at once or on a goroutine. That is two callers of the same code, as between plain handlers: only -strict reports it.

package samecode

import "gorm.io/gorm"

type Report struct {
	ID           int
	Title, State string
}

func refresh(db *gorm.DB, id int, title string) {
	var report Report
	if db.First(&report, id).Error != nil {
		return
	}
	if title != "" {
		report.Title = title
	}
	save(db, &report)
}

func save(db *gorm.DB, report *Report) { db.Save(report) }

func Refresh(db *gorm.DB, id int, title string) { refresh(db, id, title) }

func Later(db *gorm.DB, id int, title string) { go refresh(db, id, title) }
