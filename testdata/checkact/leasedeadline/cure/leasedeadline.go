// The UPDATE repeats the test of the deadline, and its count is tested.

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
	const take = "UPDATE shards SET holder = ?, held_until = ? WHERE id = ? AND held_until <= ?"
	result, err := db.Exec(take, node, now.Add(time.Minute), shard, now)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n == 1, err
}
