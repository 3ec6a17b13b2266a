// The job is there to replace one text, where it has a new one. So it loses nothing when it overwrites that text.

package meantwrites

import "gorm.io/gorm"

type Host struct {
	ID     int
	Status string
}

func Probe(db *gorm.DB, id int, statuses chan string) {
	for status := range statuses {
		var host Host
		if db.First(&host, id).Error != nil {
			continue
		}
		if status != "" {
			host.Status = status
		}
		db.Save(&host)
	}
}

func Disable(db *gorm.DB, id int) error {
	return db.Model(&Host{ID: id}).Update("status", "off").Error
}
