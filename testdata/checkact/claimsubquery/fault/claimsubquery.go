// Both subqueries pick one job, and the second UPDATE takes it again.

package claimsubquery

import (
	"database/sql"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Next(db *sql.DB, worker string) (id int, err error) {
	const claim = `UPDATE renders SET state = 'running', worker = $1
		WHERE id = (SELECT id FROM renders WHERE state = 'waiting' ORDER BY id LIMIT 1) RETURNING id`
	err = db.QueryRow(claim, worker).Scan(&id) // want `used twice`
	return id, err
}
