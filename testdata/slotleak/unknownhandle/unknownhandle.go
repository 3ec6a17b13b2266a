// The handle comes from code that is out of sight, and may be a transaction.

package unknownhandle

import (
	"errors"

	"gorm.io/gorm"
)

func Rent(conn func() *gorm.DB, dock int) error {
	db := conn()
	res := db.Exec("UPDATE docks SET bikes = bikes - 1 WHERE id = ? AND bikes > 0", dock)
	if res.Error != nil || res.RowsAffected == 0 {
		return errors.New("no bike")
	}
	return db.Exec("INSERT INTO rides (dock) VALUES (?)", dock).Error
}
