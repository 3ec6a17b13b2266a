// The failure resets the map.

package failedscan

import (
	"database/sql"
	"sync"
)

type Rates struct {
	mu     sync.Mutex
	db     *sql.DB
	byZone map[string]int
}

func (r *Rates) Of(zone string) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byZone == nil {
		r.byZone = map[string]int{}
		if err := r.fill(); err != nil {
			r.byZone = nil
			return 0, err
		}
	}
	return r.byZone[zone], nil
}

func (r *Rates) fill() error {
	rows, err := r.db.Query("SELECT zone, cents FROM postage")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var zone string
		var cents int
		if err := rows.Scan(&zone, &cents); err != nil {
			return err
		}
		r.byZone[zone] = cents
	}
	return rows.Err()
}
