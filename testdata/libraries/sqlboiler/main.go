package main

import (
	"context"
	"database/sql"
	"errors"
	"net/http"

	"github.com/aarondl/sqlboiler/v4/boil"
	"github.com/aarondl/sqlboiler/v4/queries/qm"
)

var errRefused = errors.New("refused")

func name(ctx context.Context, db *sql.DB, name string) error {
	if taken, err := Canoes(CanoeWhere.Name.EQ(name)).Exists(ctx, db); err != nil || taken {
		return errRefused
	}
	return (&Canoe{Name: name}).Insert(ctx, db, boil.Infer()) // want `checkact: .*canoes by name.*duplicate`
}

func board(ctx context.Context, db *sql.DB, name string) error {
	c, err := Canoes(qm.Where("name = ?", name)).One(ctx, db)
	if err != nil || c.Seats <= 0 {
		return errRefused
	}
	c.Seats--
	_, err = c.Update(ctx, db, boil.Whitelist("seats")) // want `checkact: .*canoes.seats.*limit exceeded`
	return err
}

func boardLocked(ctx context.Context, db *sql.DB, name string) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	c, err := Canoes(CanoeWhere.Name.EQ(name), qm.For("UPDATE")).One(ctx, tx)
	if err != nil || c.Seats <= 0 {
		return errRefused
	}
	c.Seats--
	if _, err := c.Update(ctx, tx, boil.Infer()); err != nil {
		return err
	}
	return tx.Commit()
}

func main() {
	db, _ := sql.Open("postgres", "")
	http.HandleFunc("/a", func(_ http.ResponseWriter, r *http.Request) { name(r.Context(), db, r.FormValue("name")) })
	http.HandleFunc("/b", func(_ http.ResponseWriter, r *http.Request) { board(r.Context(), db, r.FormValue("name")) })
	http.HandleFunc("/c", func(_ http.ResponseWriter, r *http.Request) { boardLocked(r.Context(), db, r.FormValue("name")) })
}
