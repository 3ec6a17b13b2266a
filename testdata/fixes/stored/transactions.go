package main

import (
	"context"

	"github.com/uptrace/bun"
	"gorm.io/gorm"
	"xorm.io/xorm"
)

// In each, the stray write comes first, since SQLite admits one writer at a time.
var transactions = []piece{{name: "sql-tx", run: sqlTx}, {name: "gorm-tx", run: gormTx}, {name: "bun-tx", run: bunTx}, {name: "xorm-tx", run: xormTx}}

const spend = "UPDATE accounts SET credits = credits - 1"

func sqlTx(w *world) error {
	tx, err := w.sql.BeginTx(ctx, nil) // other
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := w.sql.ExecContext(ctx, "INSERT INTO cards (name) VALUES ('gold')"); err != nil { // fix: use-tx
		return err
	}
	if err := w.check(); err != nil {
		return err
	}
	if _, err := tx.Exec(spend); err != nil {
		return err
	}
	return tx.Commit()
}

func gormTx(w *world) error {
	return w.gorm.Transaction(func(tx *gorm.DB) error { // other
		if err := w.gorm.Create(&Card{Name: "gold"}).Error; err != nil { // fix: use-tx
			return err
		}
		if err := w.check(); err != nil {
			return err
		}
		return tx.Exec(spend).Error
	})
}

func bunTx(w *world) error {
	return w.bun.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error { // other
		if _, err := w.bun.NewInsert().Model(&Card{ID: 1, Name: "gold"}).Exec(ctx); err != nil { // fix: use-tx
			return err
		}
		if err := w.check(); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, spend)
		return err
	})
}

func xormTx(w *world) error {
	_, err := w.xorm.Transaction(func(s *xorm.Session) (any, error) { // other
		if _, err := w.xorm.Table("cards").Insert(map[string]any{"name": "gold"}); err != nil { // fix: use-tx
			return nil, err
		}
		if err := w.check(); err != nil {
			return nil, err
		}
		return s.Exec(spend)
	})
	return err
}
