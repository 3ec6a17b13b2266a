// The update is relative.

package prepared

import "database/sql"

type Stars struct {
	get *sql.Stmt
	set *sql.Stmt
}

func Open(db *sql.DB) (*Stars, error) {
	get, err := db.Prepare("SELECT stars FROM recipes WHERE id = ?")
	if err != nil {
		return nil, err
	}
	set, err := db.Prepare("UPDATE recipes SET stars = stars + 1 WHERE id = ?")
	if err != nil {
		return nil, err
	}
	return &Stars{get: get, set: set}, nil
}

func (s *Stars) Add(id int) (int, error) {
	var n int
	if err := s.get.QueryRow(id).Scan(&n); err != nil {
		return 0, err
	}
	_, err := s.set.Exec(id)
	return n + 1, err
}
