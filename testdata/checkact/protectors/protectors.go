// Each check has a gap, which something else on the way to the act closes.

package protectors

import (
	"database/sql"
	"errors"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

func changed(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}

// The write is limited to the time of the row's last change, which the database renews.
func Like(db *sqlx.DB, id int) error {
	var likes int
	var changedAt time.Time
	if err := db.QueryRow("SELECT likes, changed_at FROM pads WHERE id = $1", id).Scan(&likes, &changedAt); err != nil {
		return err
	}
	return changed(db.Exec("UPDATE pads SET likes = $1 WHERE id = $2 AND changed_at = $3", likes+1, id, changedAt))
}

// The number that the update returns is tested again.
func Admit(db *sqlx.DB, id int) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	var inside int
	if tx.Get(&inside, "SELECT inside FROM halls WHERE id = $1", id) != nil || inside >= 200 {
		return errRefused
	}
	if tx.Get(&inside, "UPDATE halls SET inside = inside + 1 WHERE id = $1 RETURNING inside", id) != nil || inside > 200 {
		return errRefused
	}
	return tx.Commit()
}

// The loser knows that it has lost, and only gives up a change of its own.
func Decay(db *sqlx.DB, id int) {
	var heat int
	if db.Get(&heat, "SELECT heat FROM topics WHERE id = $1", id) != nil {
		return
	}
	if changed(db.Exec("UPDATE topics SET heat = $1 WHERE id = $2 AND heat = $3", heat/2, id, heat)) != nil {
		log.Print("the topic has changed")
	}
}
