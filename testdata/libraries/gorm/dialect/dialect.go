// Package dialect keeps its own rows in MySQL, and links another driver for databases that it only manages.
package dialect

import (
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "gorm.io/driver/mysql"
	"gorm.io/gorm"
)

// Enrol would race on PostgreSQL. MySQL locks what the statement reads.
func Enrol(db *gorm.DB, name string) error {
	return db.Exec("INSERT INTO agents (name) SELECT ? WHERE NOT EXISTS (SELECT 1 FROM agents WHERE name = ?)", name, name).Error
}
