package squirrel

import (
	"context"
	"database/sql"
	"errors"

	sq "github.com/Masterminds/squirrel"
)

var (
	errRefused = errors.New("refused")
	psql       = sq.StatementBuilder.PlaceholderFormat(sq.Dollar)
)

func Enrol(ctx context.Context, db *sql.DB, course, student int) error {
	query, args, err := psql.Select("COUNT(*)").From("enrolments").Where(sq.Eq{"course": course}).ToSql()
	if err != nil {
		return err
	}
	var n int
	if err := db.QueryRowContext(ctx, query, args...).Scan(&n); err != nil || n >= 30 {
		return errRefused
	}
	query, args = psql.Insert("enrolments").Columns("course", "student").Values(course, student).MustSql()
	_, err = db.ExecContext(ctx, query, args...) // want `checkact: .*enrolments.*limit exceeded`
	return err
}

func TakeSeat(db *sql.DB, id int) error {
	var seats int
	if err := sq.Select("seats").From("courses").Where("id = ?", id).RunWith(db).QueryRow().Scan(&seats); err != nil || seats <= 0 {
		return errRefused
	}
	_, err := sq.Update("courses").Set("seats", sq.Expr("seats - 1")).Where(sq.Eq{"id": id}).RunWith(db).Exec() // want `checkact: .*courses.seats.*limit exceeded`
	return err
}

func TakeSeatIfFree(db *sql.DB, id int) error {
	var seats int
	if err := sq.Select("seats").From("courses").Where("id = ?", id).RunWith(db).Scan(&seats); err != nil || seats <= 0 {
		return errRefused
	}
	result, err := sq.Update("courses").Set("seats", sq.Expr("seats - 1")).Where(sq.And{sq.Eq{"id": id}, sq.Gt{"seats": 0}}).RunWith(db).Exec()
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return errRefused
	}
	return nil
}

func TakeSeatLocked(db *sql.DB, id int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	inTx := psql.RunWith(tx)
	var seats int
	if err := inTx.Select("seats").From("courses").Where(sq.Eq{"id": id}).Suffix("FOR UPDATE").Scan(&seats); err != nil || seats <= 0 {
		return errRefused
	}
	if _, err := inTx.Update("courses").SetMap(sq.Eq{"seats": seats - 1}).Where(sq.Eq{"id": id}).Exec(); err != nil {
		return err
	}
	return tx.Commit()
}
