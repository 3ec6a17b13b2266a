// The balance is compared as a decimal.

package decimalfunds

import (
	"database/sql"
	"errors"

	"github.com/shopspring/decimal"
)

func Withdraw(db *sql.DB, purse int, amount decimal.Decimal) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var funds decimal.Decimal
	if err := tx.QueryRow("SELECT funds FROM purses WHERE id = ?", purse).Scan(&funds); err != nil {
		return err
	}
	if funds.LessThan(amount) {
		return errors.New("too little")
	}
	if _, err := tx.Exec("UPDATE purses SET funds = funds - ? WHERE id = ?", amount, purse); err != nil { // want `limit exceeded`
		return err
	}
	return tx.Commit()
}
