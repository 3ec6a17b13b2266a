// The withdrawal is all that was asked for, and it stands although the new balance cannot be read.

package wholework

import (
	"database/sql"
	"errors"
)

func Deposit(db *sql.DB, purse, amount int) error {
	_, err := db.Exec("UPDATE purses SET coins = coins + ? WHERE id = ?", amount, purse)
	return err
}

func Withdraw(db *sql.DB, purse, amount int) (left int, err error) {
	res, err := db.Exec("UPDATE purses SET coins = coins - ? WHERE id = ? AND coins >= ?", amount, purse, amount)
	if err != nil {
		return 0, err
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return 0, errors.New("too little")
	}
	err = db.QueryRow("SELECT coins FROM purses WHERE id = ?", purse).Scan(&left)
	return left, err
}
