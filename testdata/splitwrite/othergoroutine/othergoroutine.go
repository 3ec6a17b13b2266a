// A goroutine writes the second row in its own time, so no transaction was meant to hold both.

package othergoroutine

import "database/sql"

func Order(db *sql.DB, item string) error {
	var id int64
	if err := db.QueryRow("INSERT INTO orders (item) VALUES ($1) RETURNING id", item).Scan(&id); err != nil {
		return err
	}
	done := make(chan error)
	go func() {
		_, err := db.Exec("INSERT INTO receipts (order_id) VALUES ($1)", id)
		done <- err
	}()
	return <-done
}
