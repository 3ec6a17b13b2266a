package sqlx

import (
	"context"
	"errors"

	"github.com/jmoiron/sqlx"
)

var errRefused = errors.New("refused")

type Crate struct {
	ID    int    `db:"id"`
	Label string `db:"label"`
	Count int    `db:"item_count"`
}

func Add(db *sqlx.DB, id int) error {
	var c Crate
	if err := db.Get(&c, db.Rebind("SELECT * FROM crates WHERE id = ?"), id); err != nil {
		return err
	}
	c.Count++
	_, err := db.NamedExec("UPDATE crates SET item_count = :item_count WHERE id = :id", c) // want `checkact: .*crates.item_count.*lost update`
	return err
}

func AddThrough(ctx context.Context, db sqlx.ExtContext, id int) error {
	var c Crate
	if err := sqlx.GetContext(ctx, db, &c, "SELECT * FROM crates WHERE id = ?", id); err != nil {
		return err
	}
	args := map[string]any{"count": c.Count + 1, "id": id}
	_, err := sqlx.NamedExecContext(ctx, db, "UPDATE crates SET item_count = :count WHERE id = :id", args) // want `checkact: .*lost update`
	return err
}

func AddNamed(db *sqlx.DB, id int) error {
	var c Crate
	if err := db.QueryRowx("SELECT * FROM crates WHERE id = ?", id).StructScan(&c); err != nil {
		return err
	}
	c.Count++
	query, args, err := sqlx.Named("UPDATE crates SET item_count = :item_count WHERE id = :id", c)
	if err != nil {
		return err
	}
	_, err = db.Exec(db.Rebind(query), args...) // want `checkact: .*lost update`
	return err
}

func AddLocked(db *sqlx.DB, id int) error {
	tx := db.MustBegin()
	defer tx.Rollback()
	var c Crate
	if err := tx.QueryRowx("SELECT * FROM crates WHERE id = ? FOR UPDATE", id).StructScan(&c); err != nil {
		return err
	}
	tx.MustExec("UPDATE crates SET item_count = ? WHERE id = ?", c.Count+1, id)
	return tx.Commit()
}

func Stack(db *sqlx.DB, label string) error {
	var crates []Crate
	if err := db.Select(&crates, "SELECT * FROM crates WHERE label = ?", label); err != nil || len(crates) >= 5 {
		return errRefused
	}
	db.MustExec("INSERT INTO crates (label) VALUES (?)", label) // want `checkact: .*limit exceeded`
	return nil
}

func Label(ctx context.Context, db *sqlx.DB, label string) error {
	stmt, err := db.PrepareNamed("SELECT count(*) FROM crates WHERE label = :label")
	if err != nil {
		return err
	}
	var n int
	if err := stmt.QueryRowxContext(ctx, Crate{Label: label}).Scan(&n); err != nil || n > 0 {
		return errRefused
	}
	_, err = db.Exec(sqlx.Rebind(sqlx.DOLLAR, "INSERT INTO crates (label) VALUES (?)"), label) // want `checkact: .*duplicate`
	return err
}
