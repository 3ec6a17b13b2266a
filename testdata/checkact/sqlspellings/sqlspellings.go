// Joins, inserts with no columns, vacancies, helpers that test a result, and keys that may follow from the check.

package sqlspellings

import (
	"database/sql"
	"errors"

	"gorm.io/gorm"
)

var errRefused = errors.New("refused")

func Withdraw(db *sql.DB, login string, cents int) error {
	var id, balance int
	err := db.QueryRow("SELECT w.id, w.balance FROM holders h JOIN wallets w ON w.holder = h.id WHERE h.login = $1", login).Scan(&id, &balance)
	if err != nil || balance < cents {
		return errRefused
	}
	_, err = db.Exec("UPDATE wallets SET balance = balance - $1 WHERE id = $2", cents, id) // want `limit exceeded`
	return err
}

func Follow(db *sql.DB, fan, star int) error {
	var n int
	if db.QueryRow("SELECT count(*) FROM follows WHERE fan = $1 AND star = $2", fan, star).Scan(&n) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO follows VALUES ($1, $2)", fan, star) // want `duplicate`
	return err
}

func Hold(db *sql.DB, code, user string) error {
	var n int
	if db.QueryRow("SELECT count(*) FROM seats WHERE code = $1 AND holder IS NOT NULL", code).Scan(&n) != nil || n > 0 {
		return errRefused
	}
	_, err := db.Exec("UPDATE seats SET holder = $1 WHERE code = $2", user, code) // want `used twice`
	return err
}

type Ticket struct {
	ID    int
	State string
}

func mustChange(result *gorm.DB) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return errRefused
	}
	return result.Error
}

func Take(db *gorm.DB, id int) error {
	var t Ticket
	if db.First(&t, id).Error != nil || t.State != "open" {
		return errRefused
	}
	return mustChange(db.Model(&Ticket{}).Where("id = ? AND state = ?", id, "open").Update("state", "taken"))
}
