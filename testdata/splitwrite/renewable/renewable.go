// A member can do without a pass, which expires and is issued again. Nothing issues a second voucher.

package renewable

import (
	"database/sql"
	"time"
)

func Join(db *sql.DB, name string) error {
	var id int
	if err := db.QueryRow("INSERT INTO members (name) VALUES ($1) RETURNING id", name).Scan(&id); err != nil {
		return err
	}
	return admit(db, id)
}

func Return(db *sql.DB, member int) error { return admit(db, member) }

func admit(db *sql.DB, member int) error {
	_, err := db.Exec("INSERT INTO passes (member_id, until) VALUES ($1, $2)", member, time.Now().Add(time.Hour))
	return err
}

func Sell(db *sql.DB, buyer string) error {
	var id int
	if err := db.QueryRow("INSERT INTO sales (buyer) VALUES ($1) RETURNING id", buyer).Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO vouchers (sale_id, until) VALUES ($1, $2)", id, time.Now().Add(time.Hour)) // want "stays without it"
	return err
}
