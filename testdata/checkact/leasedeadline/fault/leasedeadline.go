// Two nodes both find the lease run out, and both take it.

package leasedeadline

import (
	"database/sql"
	"time"
)

func Lead(db *sql.DB, shard int, node string) (bool, error) {
	var until time.Time
	if err := db.QueryRow("SELECT held_until FROM shards WHERE id = ?", shard).Scan(&until); err != nil {
		return false, err
	}
	now := time.Now()
	if until.After(now) {
		return false, nil
	}
	const take = "UPDATE shards SET holder = ?, held_until = ? WHERE id = ?"
	_, err := db.Exec(take, node, now.Add(time.Minute), shard) // want `used twice`
	return err == nil, err
}
