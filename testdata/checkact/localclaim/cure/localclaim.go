// The program runs as one process, so a claim in its cache keeps every rival out.

package localclaim

import (
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/patrickmn/go-cache"
)

var claims = cache.New(time.Minute, time.Minute)

func Refund(db *sqlx.DB, id string) error {
	if err := claims.Add("refund:"+id, true, time.Hour); err != nil {
		return err
	}
	var state string
	if db.Get(&state, "SELECT state FROM payments WHERE id = $1", id) != nil || state != "taken" {
		return errors.New("refused")
	}
	_, err := db.Exec("UPDATE payments SET state = 'refunded' WHERE id = $1", id)
	return err
}
