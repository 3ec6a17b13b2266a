// Only the winner of a claim starts the goroutine that checks and acts.

package electedbefore

import "database/sql"

func Finish(db *sql.DB, order int) {
	result, err := db.Exec("UPDATE orders SET state = 'done' WHERE id = $1 AND state = 'open'", order)
	if err != nil {
		return
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return
	}
	go func() {
		var n int
		if db.QueryRow("SELECT count(*) FROM invoices WHERE order_id = $1", order).Scan(&n) == nil && n == 0 {
			db.Exec("INSERT INTO invoices (order_id) VALUES ($1)", order)
		}
	}()
}
