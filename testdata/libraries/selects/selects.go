// Package selects has checks that the database works out: in a select list, over a join, or by leaving rows out.
package selects

import (
	"database/sql"
	"errors"

	_ "github.com/jackc/pgx/v5/stdlib"
)

var errRefused = errors.New("refused")

func Load(db *sql.DB, id, tons int) error {
	var room int
	if err := db.QueryRow("SELECT capacity - cargo FROM barges WHERE id = $1", id).Scan(&room); err != nil || room < tons {
		return errRefused
	}
	_, err := db.Exec("UPDATE barges SET cargo = cargo + $2 WHERE id = $1", id, tons) // want `checkact: .*barges.cargo.*limit exceeded`
	return err
}

// Unload moves away from the limit.
func Unload(db *sql.DB, id, tons int) error {
	var fits bool
	if err := db.QueryRow("SELECT cargo <= capacity FROM lighters WHERE id = $1", id).Scan(&fits); err != nil || !fits {
		return errRefused
	}
	_, err := db.Exec("UPDATE lighters SET cargo = cargo - $2 WHERE id = $1", id, tons)
	return err
}

func Charter(db *sql.DB, id, skipper int) error {
	var free bool
	if err := db.QueryRow("SELECT skipper IS NULL FROM yachts WHERE id = $1", id).Scan(&free); err != nil || !free {
		return errRefused
	}
	_, err := db.Exec("UPDATE yachts SET skipper = $2 WHERE id = $1", id, skipper) // want `checkact: .*yachts.skipper.*used twice`
	return err
}

func Name(db *sql.DB, name string) error {
	var unused bool
	if err := db.QueryRow("SELECT count(*) = 0 FROM tugs WHERE name = $1", name).Scan(&unused); err != nil || !unused {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO tugs (name) VALUES ($1)", name) // want `checkact: .*nothing in tugs.*duplicate`
	return err
}

func Board(db *sql.DB, ferry, person int) error {
	var seats, taken int
	row := db.QueryRow("SELECT f.seats, (SELECT count(*) FROM riders WHERE f.id = riders.ferry) FROM ferries f WHERE f.id = $1", ferry)
	if err := row.Scan(&seats, &taken); err != nil || taken >= seats {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO riders (ferry, person) VALUES ($1, $2)", ferry, person) // want `checkact: .*riders.*limit exceeded`
	return err
}

func Hire(db *sql.DB, ship, person int) error {
	var left int
	row := db.QueryRow("SELECT s.bunks - count(c.id) FROM ships s LEFT JOIN crew c ON c.ship = s.id WHERE s.id = $1 GROUP BY s.id", ship)
	if err := row.Scan(&left); err != nil || left <= 0 {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO crew (ship, person) VALUES ($1, $2)", ship, person) // want `checkact: .*crew.*limit exceeded`
	return err
}

func HireLocked(db *sql.DB, ship, person int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("SELECT 1 FROM liners WHERE id = $1 FOR UPDATE", ship); err != nil {
		return err
	}
	var left int
	row := tx.QueryRow("SELECT l.bunks - (SELECT count(*) FROM stewards WHERE liner = l.id) FROM liners l WHERE l.id = $1", ship)
	if err := row.Scan(&left); err != nil || left <= 0 {
		return errRefused
	}
	if _, err := tx.Exec("INSERT INTO stewards (liner, person) VALUES ($1, $2)", ship, person); err != nil {
		return err
	}
	return tx.Commit()
}

// HireInOne counts in the statement that locks, whose snapshot is older than the lock.
func HireInOne(db *sql.DB, ship, person int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var left int
	row := tx.QueryRow("SELECT t.bunks - (SELECT count(*) FROM hands WHERE trawler = t.id) FROM trawlers t WHERE t.id = $1 FOR UPDATE", ship)
	if err := row.Scan(&left); err != nil || left <= 0 {
		return errRefused
	}
	if _, err := tx.Exec("INSERT INTO hands (trawler, person) VALUES ($1, $2)", ship, person); err != nil { // want `: .*hands.*limit exceeded`
		return err
	}
	return tx.Commit()
}

func Bill(db *sql.DB) error {
	rows, err := db.Query("SELECT id FROM voyages WHERE id NOT IN (SELECT voyage FROM bills)")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id int
		if err := rows.Scan(&id); err != nil {
			return err
		}
		if _, err := db.Exec("INSERT INTO bills (voyage) VALUES ($1)", id); err != nil { // want `checkact: .*nothing in bills by voyage.*duplicate`
			return err
		}
	}
	return rows.Err()
}

const schema = "CREATE TABLE surveys (id serial PRIMARY KEY, hull int UNIQUE)"

func Migrate(db *sql.DB) error {
	_, err := db.Exec(schema)
	return err
}

func Survey(db *sql.DB) error {
	var id int
	if err := db.QueryRow("SELECT id FROM hulls h WHERE NOT EXISTS (SELECT 1 FROM surveys s WHERE s.hull = h.id)").Scan(&id); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO surveys (hull) VALUES ($1)", id)
	return err
}

func Register(db *sql.DB, sign string) error {
	var id int
	err := db.QueryRow("SELECT v.id FROM vessels v JOIN call_signs c ON c.vessel = v.id WHERE c.sign = $1", sign).Scan(&id)
	if !errors.Is(err, sql.ErrNoRows) {
		return errRefused
	}
	if err := db.QueryRow("INSERT INTO vessels (flag) VALUES ('none') RETURNING id").Scan(&id); err != nil {
		return err
	}
	_, err = db.Exec("INSERT INTO call_signs (vessel, sign) VALUES ($1, $2)", id, sign) // want `checkact: .*nothing in call_signs by sign.*duplicate` `splitwrite:`
	return err
}
