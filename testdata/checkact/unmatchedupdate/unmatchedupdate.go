// Each function updates rows that its own look-up does not pick, before or after. So a rival changes nothing that it has read.

package unmatchedupdate

import (
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

// The two filters ask for different constants.
func SetNightRate(db *sqlx.DB, zone int) error {
	var price int
	if err := db.Get(&price, "SELECT price FROM tariffs WHERE zone = $1 AND period = 'day'", zone); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE tariffs SET price = $1 WHERE zone = $2 AND period = 'night'", price/2, zone)
	return err
}

// The row moves between two states that are not counted.
func Schedule(db *sqlx.DB, id int) error {
	var running int
	if db.Get(&running, "SELECT count(*) FROM exports WHERE state = 'running'") != nil || running >= 5 {
		return errRefused
	}
	_, err := db.Exec("UPDATE exports SET state = 'queued' WHERE id = $1 AND state = 'draft'", id)
	return err
}

// The constant that sets the row apart is two reads back.
func Discount(db *sqlx.DB, shop int) error {
	var list, found, id int
	if err := db.Get(&list, "SELECT price FROM offers WHERE shop = $1 AND kind = 'list'", shop); err != nil {
		return err
	}
	if err := db.Get(&found, "SELECT id FROM offers WHERE shop = $1 AND kind = 'sale'", shop); err != nil {
		return err
	}
	if err := db.Get(&id, "SELECT id FROM offers WHERE id = $1 AND shop = $2", found, shop); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE offers SET price = $1 WHERE id = $2 AND shop = $3", list-10, id, shop)
	return err
}

// The caller's own record is tested, and a team-mate's is changed.
func Bench(db *sqlx.DB, team, caller, shirt int) error {
	var role string
	if db.Get(&role, "SELECT role FROM players WHERE team = $1 AND account = $2", team, caller) != nil || role != "captain" {
		return errRefused
	}
	_, err := db.Exec("UPDATE players SET role = 'reserve' WHERE team = $1 AND shirt = $2", team, shirt)
	return err
}

// The same, where the test is in the filter.
func Suspend(db *sqlx.DB, caller, target int) (int, error) {
	var level int
	if err := db.Get(&level, "SELECT level FROM wardens WHERE badge = $1 AND active = true", caller); err != nil {
		return 0, err
	}
	_, err := db.Exec("UPDATE wardens SET active = false WHERE badge = $1", target)
	return level, err
}

// What is taken from one row is what another holds.
func Match(db *sqlx.DB, donor, sponsor int) error {
	var pledged int
	if err := db.Get(&pledged, "SELECT amount FROM pledges WHERE id = $1", donor); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE pledges SET amount = amount - $1 WHERE id = $2", pledged, sponsor)
	return err
}

// A number is copied from a row that is named by its id. That is no sequence: the row keeps its own.
func PlaceAfter(db *sqlx.DB, anchor, card int) error {
	var rank int
	if err := db.Get(&rank, "SELECT rank FROM cards WHERE id = $1", anchor); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE cards SET rank = $1 WHERE id = $2", rank+1, card)
	return err
}

// The update gives no row the value that was looked for.
func Touch(db *sqlx.DB, id int, nick string) error {
	var taken int
	if db.Get(&taken, "SELECT count(*) FROM guests WHERE nick = $1", nick) != nil || taken > 0 {
		return errRefused
	}
	_, err := db.Exec("UPDATE guests SET nick = $1 WHERE id = $2", "guest", id)
	return err
}
