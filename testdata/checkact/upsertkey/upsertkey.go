// The unique key refuses the second writer, whichever half of the upsert it comes to.

package upsertkey

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

const Schema = `
CREATE TABLE fans (id int PRIMARY KEY, nick text UNIQUE);
CREATE TABLE crews (id int PRIMARY KEY, ship int, name text, UNIQUE (ship, name));
CREATE TABLE targets (league int, team int, points int, UNIQUE (league, team));`

func Follow(db *sqlx.DB, id int, nick string) error {
	var n int
	if err := db.Get(&n, "SELECT count(*) FROM fans WHERE nick = $1", nick); err != nil || n > 0 {
		return err
	}
	_, err := db.Exec("INSERT INTO fans (id, nick) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET nick = $2", id, nick)
	return err
}

func Muster(db *sqlx.DB, id, ship int, name string) error {
	var names []string
	if err := db.Select(&names, "SELECT name FROM crews WHERE ship = $1", ship); err != nil {
		return err
	}
	for _, taken := range names {
		if taken == name {
			return errors.New("taken")
		}
	}
	_, err := db.Exec("INSERT INTO crews (id, ship, name) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET name = $3", id, ship, name)
	return err
}

// A number that an upsert stores under another key is no sequence.
func Aim(db *sqlx.DB, league, team int) error {
	var top int
	if err := db.Get(&top, "SELECT max(points) FROM targets WHERE league = $1", league); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO targets (league, team, points) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", league, team, top+1)
	return err
}
