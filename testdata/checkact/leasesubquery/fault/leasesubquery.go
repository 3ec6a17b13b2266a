// Both subqueries pick the scan whose lease has run out, and the second UPDATE leases it again.

package leasesubquery

import (
	"database/sql"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Next(db *sql.DB, until time.Time) (id int, err error) {
	const claim = `UPDATE scans SET leased_until = $1 WHERE id = (
		SELECT id FROM scans WHERE leased_until IS NULL OR leased_until < now() ORDER BY id LIMIT 1
	) RETURNING id`
	err = db.QueryRow(claim, until).Scan(&id) // want "used twice.*end the subquery with FOR UPDATE SKIP LOCKED"
	return id, err
}
