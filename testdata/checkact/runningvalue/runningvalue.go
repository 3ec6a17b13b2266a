// Each new row carries a value on from the latest.

package runningvalue

import (
	"database/sql"

	"gorm.io/gorm"
)

func Book(db *sql.DB, account, cents int) error {
	var balance int
	if err := db.QueryRow("SELECT balance FROM entries WHERE account = $1 ORDER BY id DESC LIMIT 1", account).Scan(&balance); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO entries (account, balance) VALUES ($1, $2)", account, balance+cents) // want `lost update`
	return err
}

type Reading struct{ ID, Meter, Total int }

func Record(db *gorm.DB, meter, used int) error {
	var last Reading
	if err := db.Where("meter = ?", meter).Order("id desc").Take(&last).Error; err != nil {
		return err
	}
	return db.Create(&Reading{Meter: meter, Total: last.Total + used}).Error // want `lost update`
}
