package store

import (
	"gorm.io/driver/mysql"
	"gorm.io/gorm"
)

// Open connects to a region's database, and creates its tables.
func Open(dsn string) (*Store, error) {
	db, err := gorm.Open(mysql.Open(dsn))
	if err != nil {
		return nil, err
	}
	s := &Store{DB: db}
	return s, s.Migrate()
}
