package sql

import (
	"context"
	"database/sql"
	"errors"
)

var errRefused = errors.New("refused")

func Issue(ctx context.Context, db *sql.DB, holder string) error {
	var id int
	if err := db.QueryRowContext(ctx, "SELECT id FROM sql_tickets WHERE holder = ?", holder).Scan(&id); !errors.Is(err, sql.ErrNoRows) {
		return errRefused
	}
	_, err := db.ExecContext(ctx, "INSERT INTO sql_tickets (holder) VALUES (?)", holder) // want `checkact: .*duplicate.*unique key.*holder`
	return err
}

func IssueByRows(db *sql.DB, holder string) error {
	rows, err := db.Query("SELECT id FROM sql_tickets WHERE holder = @holder", sql.Named("holder", holder))
	if err != nil {
		return err
	}
	defer rows.Close()
	if rows.Next() {
		return errRefused
	}
	_, err = db.Exec("INSERT INTO sql_tickets (holder) VALUES (@holder)", sql.Named("holder", holder)) // want `checkact: .*duplicate.*unique key.*holder`
	return err
}

func IssueByCode(db *sql.DB, code string) error {
	var id int
	if db.QueryRow("SELECT id FROM sql_tickets WHERE code = ?", code).Scan(&id) != sql.ErrNoRows {
		return errRefused
	}
	_, err := db.Exec("INSERT INTO sql_tickets (code) VALUES (?)", code)
	return err
}

type Prepared struct {
	db                   *sql.DB
	stock, locking, take *sql.Stmt
}

func Prepare(db *sql.DB) (p *Prepared, err error) {
	p = &Prepared{db: db}
	if p.stock, err = db.Prepare("SELECT stock FROM sql_tickets WHERE id = ?"); err != nil {
		return nil, err
	}
	if p.locking, err = db.Prepare("SELECT stock FROM sql_tickets WHERE id = ? FOR UPDATE"); err != nil {
		return nil, err
	}
	p.take, err = db.Prepare("UPDATE sql_tickets SET stock = stock - 1 WHERE id = ?")
	return p, err
}

func (p *Prepared) Take(id int) error {
	var stock int
	if err := p.stock.QueryRow(id).Scan(&stock); err != nil || stock < 1 {
		return errRefused
	}
	_, err := p.take.Exec(id) // want `checkact: .*sql_tickets.stock.*limit exceeded`
	return err
}

func (p *Prepared) TakeInTx(id int) error {
	tx, err := p.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var stock int
	if err := tx.Stmt(p.stock).QueryRow(id).Scan(&stock); err != nil || stock < 1 {
		return errRefused
	}
	if _, err := tx.Stmt(p.take).Exec(id); err != nil { // want `checkact: .*sql_tickets.stock.*limit exceeded`
		return err
	}
	return tx.Commit()
}

func (p *Prepared) TakeLocked(id int) error {
	tx, err := p.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var stock int
	if err := tx.Stmt(p.locking).QueryRow(id).Scan(&stock); err != nil || stock < 1 {
		return errRefused
	}
	if _, err := tx.Stmt(p.take).Exec(id); err != nil {
		return err
	}
	return tx.Commit()
}

func TakeSerializable(ctx context.Context, db *sql.DB, id int) error {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelSerializable})
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var stock int
	if err := tx.QueryRow("SELECT stock FROM sql_tickets WHERE id = ?", id).Scan(&stock); err != nil {
		return err
	}
	if _, err := tx.Exec("UPDATE sql_tickets SET stock = ? WHERE id = ?", stock+1, id); err != nil {
		return err
	}
	return tx.Commit()
}
