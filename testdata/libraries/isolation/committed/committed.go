// Package committed asks for a level that protects nothing, and has a stricter one for other work.
package committed

import (
	"context"
	"database/sql"
	"errors"
)

func Open(host string) (*sql.DB, error) {
	return sql.Open("mysql", host+"/ferries?transaction_isolation=%27READ-COMMITTED%27")
}

func Audit(ctx context.Context, db *sql.DB) (*sql.Tx, error) {
	return db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelSerializable})
}

func Book(ctx context.Context, db *sql.DB, ferry int) error {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{})
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := book(tx, ferry); err != nil {
		return err
	}
	return tx.Commit()
}

func book(tx *sql.Tx, ferry int) error {
	var taken int
	if err := tx.QueryRow("SELECT count(*) FROM berths WHERE ferry = ?", ferry).Scan(&taken); err != nil || taken >= 40 {
		return errors.Join(err, errors.New("full"))
	}
	_, err := tx.Exec("INSERT INTO berths (ferry) VALUES (?)", ferry) // want "checkact: .*limit exceeded"
	return err
}
