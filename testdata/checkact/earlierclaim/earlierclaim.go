// refund has a gap. But each caller first makes a write that only one can make for that payment.

package earlierclaim

import (
	"context"
	"database/sql"
	"errors"
	"strconv"

	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
)

var errRefused = errors.New("refused")

const Schema = `CREATE TABLE refunds (payment int UNIQUE);`

var spend = redis.NewScript(`if redis.call("GET", KEYS[1]) == "open" then redis.call("SET", KEYS[1], "shut") return 1 end return 0`)

func changed(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}

// An insert into another table, before the check, breaks a unique key.
func RefundOnce(db *sqlx.DB, id int) error {
	if _, err := db.Exec("INSERT INTO refunds (payment) VALUES ($1)", id); err != nil {
		return err
	}
	return refund(db, id)
}

// A conditional update of another table misses.
func RefundByCase(db *sqlx.DB, id int) error {
	if err := changed(db.Exec("UPDATE disputes SET state = 'won' WHERE payment = $1 AND state = 'open'", id)); err != nil {
		return err
	}
	return refund(db, id)
}

// A delete from another table misses.
func RefundByTicket(db *sqlx.DB, id int) error {
	if err := changed(db.Exec("DELETE FROM tickets WHERE payment = $1", id)); err != nil {
		return err
	}
	return refund(db, id)
}

// A member is gone from a set.
func RefundPending(ctx context.Context, db *sqlx.DB, rdb *redis.Client, id int) error {
	if rdb.SRem(ctx, "pending", id).Val() == 0 {
		return errRefused
	}
	return refund(db, id)
}

// A key has been taken.
func RefundByPermit(ctx context.Context, db *sqlx.DB, rdb *redis.Client, id int) error {
	if err := rdb.GetDel(ctx, "permit:"+strconv.Itoa(id)).Err(); err != nil {
		return err
	}
	return refund(db, id)
}

// A script makes a test of its own.
func RefundByScript(ctx context.Context, db *sqlx.DB, rdb *redis.Client, id int) error {
	if won, err := spend.Run(ctx, rdb, []string{"window:" + strconv.Itoa(id)}).Int(); err != nil || won == 0 {
		return errRefused
	}
	return refund(db, id)
}

func refund(db *sqlx.DB, id int) error {
	var state string
	if db.Get(&state, "SELECT state FROM payments WHERE id = $1", id) != nil || state != "taken" {
		return errRefused
	}
	_, err := db.Exec("UPDATE payments SET state = 'refunded' WHERE id = $1", id)
	return err
}
