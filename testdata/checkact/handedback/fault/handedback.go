// Two callers are both handed the voucher that one of them has deleted.

package handedback

import "database/sql"

type Voucher struct {
	Holder string
	Cents  int
}

func Consume(db *sql.DB, code string) (*Voucher, error) {
	v := new(Voucher)
	if err := db.QueryRow("SELECT holder, cents FROM vouchers WHERE code = $1", code).Scan(&v.Holder, &v.Cents); err != nil {
		return nil, err
	}
	if _, err := db.Exec("DELETE FROM vouchers WHERE code = $1", code); err != nil { // want "used twice"
		return nil, err
	}
	return v, nil
}
