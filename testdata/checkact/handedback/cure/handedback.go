// Only the caller whose DELETE removes the row is handed the voucher.

package handedback

import (
	"database/sql"
	"errors"
)

type Voucher struct {
	Holder string
	Cents  int
}

func Consume(db *sql.DB, code string) (*Voucher, error) {
	v := new(Voucher)
	if err := db.QueryRow("SELECT holder, cents FROM vouchers WHERE code = $1", code).Scan(&v.Holder, &v.Cents); err != nil {
		return nil, err
	}
	res, err := db.Exec("DELETE FROM vouchers WHERE code = $1", code)
	if err != nil {
		return nil, err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return nil, errors.Join(err, sql.ErrNoRows)
	}
	return v, nil
}
