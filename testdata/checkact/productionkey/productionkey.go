// Only a key that production has, and that covers the row, closes the gap.
package productionkey

import (
	"database/sql"
	"errors"
)

var errTaken = errors.New("taken")

type Club struct{ db *sql.DB }

func (c *Club) Join(email string) error {
	var n int
	if err := c.db.QueryRow(`SELECT count(*) FROM skippers WHERE email = $1`, email).Scan(&n); err != nil || n > 0 {
		return errTaken
	}
	_, err := c.db.Exec(`INSERT INTO skippers (email) VALUES ($1)`, email) // want `find nothing in skippers.*duplicate`
	return err
}

func (c *Club) Moor(code string) error {
	var n int
	if err := c.db.QueryRow(`SELECT count(*) FROM moorings WHERE code = $1`, code).Scan(&n); err != nil || n > 0 {
		return errTaken
	}
	_, err := c.db.Exec(`INSERT INTO moorings (code) VALUES ($1)`, code)
	return err
}

func (c *Club) Reserve(code, state string) error {
	var n int
	if err := c.db.QueryRow(`SELECT count(*) FROM moorings WHERE code = $1`, code).Scan(&n); err != nil || n > 0 {
		return errTaken
	}
	_, err := c.db.Exec(`INSERT INTO moorings (code, state) VALUES ($1, $2)`, code, state) // want `find nothing in moorings.*duplicate`
	return err
}
