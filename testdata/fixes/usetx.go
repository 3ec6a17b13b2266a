package fixes

import (
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	"github.com/uptrace/bun"
	"gorm.io/gorm"
	"xorm.io/xorm"
)

type Depot struct{ db *sql.DB }

func (d *Depot) Begun(ctx context.Context) error {
	tx, err := d.db.BeginTx(ctx, nil) // other
	if err != nil {
		return err
	}
	if _, err := tx.Exec("DELETE FROM a"); err != nil {
		_ = tx.Rollback()
		return err
	}
	if _, err := d.db.ExecContext(ctx, "DELETE FROM b"); err != nil { // fix: use-tx
		return err
	}
	return tx.Commit()
}

func GormClosure(ctx context.Context, db *gorm.DB, p *Parcel) error {
	return db.WithContext(ctx).Transaction(func(_ *gorm.DB) error { // other
		return db.WithContext(ctx).Create(p).Error // fix: use-tx
	})
}

func BunClosure(ctx context.Context, db *bun.DB, p *Parcel) error {
	return db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error { // other
		_, err := db.NewInsert().Model(p).Exec(ctx) // fix: use-tx
		return err
	})
}

func XormClosure(db *xorm.Engine, p *Parcel) (any, error) {
	return db.Transaction(func(s *xorm.Session) (any, error) { // other
		return db.Insert(p) // fix: use-tx
	})
}

func PgxClosure(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { // other
		_, err := pool.Exec(ctx, "DELETE FROM b") // fix: use-tx
		return err
	})
}

func (d *Depot) AnotherPool(audit *sql.DB) error {
	tx, _ := d.db.Begin()                                  // other
	if _, err := audit.Exec("DELETE FROM b"); err != nil { // refuse: use-tx
		return err
	}
	return tx.Commit()
}

func (d *Depot) AfterCommit() error {
	tx, _ := d.db.Begin() // other
	if err := tx.Commit(); err != nil {
		return err
	}
	_, err := d.db.Exec("DELETE FROM b") // refuse: use-tx
	return err
}

func (d *Depot) WhileRowsAreOpen() error {
	tx, _ := d.db.Begin() // other
	rows, _ := tx.Query("SELECT id FROM a")
	for rows.Next() {
		if _, err := d.db.Exec("DELETE FROM b"); err != nil { // refuse: use-tx
			return err
		}
	}
	return tx.Commit()
}

func (d *Depot) InGoroutine(failed chan error) error {
	tx, _ := d.db.Begin() // other
	go func() {
		_, err := d.db.Exec("DELETE FROM b") // refuse: use-tx
		failed <- err
	}()
	return tx.Commit()
}

func (d *Depot) BestEffort() error {
	tx, _ := d.db.Begin()             // other
	_, _ = d.db.Exec("DELETE FROM b") // refuse: use-tx
	return tx.Commit()
}

func PlainTxLacksMethod(db *sqlx.DB, p *Parcel) error {
	tx, _ := db.Begin()                                                        // other
	if _, err := db.NamedExec("DELETE FROM b WHERE id = :id", p); err != nil { // refuse: use-tx
		return err
	}
	return tx.Commit()
}

func (d *Depot) MeantToSurvive(allowed bool) error {
	tx, _ := d.db.Begin() // other
	defer tx.Rollback()
	if !allowed {
		if _, err := d.db.Exec("INSERT INTO refusals VALUES (1)"); err != nil { // refuse: use-tx
			return err
		}
		return sql.ErrNoRows
	}
	return tx.Commit()
}

func (d *Depot) SucceedsWithoutCommit(idle bool) error {
	tx, _ := d.db.Begin() // other
	defer tx.Rollback()
	if _, err := d.db.Exec("DELETE FROM b"); err != nil { // refuse: use-tx
		return err
	}
	if idle {
		return nil
	}
	return tx.Commit()
}

func (d *Depot) ReadOnly(ctx context.Context) error {
	tx, _ := d.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true}) // other
	if _, err := d.db.Exec("DELETE FROM b"); err != nil {      // refuse: use-tx
		return err
	}
	return tx.Commit()
}

func (d *Depot) ChangesSchema() error {
	tx, _ := d.db.Begin()                                // other
	if _, err := d.db.Exec("DROP TABLE b"); err != nil { // refuse: use-tx
		return err
	}
	return tx.Commit()
}

func (d *Depot) count() (n int) {
	_ = d.db.QueryRow("SELECT count(*) FROM b").Scan(&n)
	return n
}

func (d *Depot) ReadsItOnThePool() error {
	tx, _ := d.db.Begin()                                 // other
	if _, err := d.db.Exec("DELETE FROM b"); err != nil { // refuse: use-tx
		return err
	}
	issued = d.count()
	return tx.Commit()
}

func (d *Depot) WakesWorker(jobs chan int) error {
	tx, _ := d.db.Begin()                                 // other
	if _, err := d.db.Exec("DELETE FROM b"); err != nil { // refuse: use-tx
		return err
	}
	jobs <- 1
	return tx.Commit()
}

func finish(tx *sql.Tx) { _ = tx.Commit() }

func (d *Depot) CommittedByHelper() error {
	tx, _ := d.db.Begin() // other
	finish(tx)
	if _, err := d.db.Exec("DELETE FROM b"); err != nil { // refuse: use-tx
		return err
	}
	return tx.Commit()
}

func (d *Depot) OnlyLogsFailure() error {
	tx, _ := d.db.Begin()                                 // other
	if _, err := d.db.Exec("DELETE FROM b"); err != nil { // refuse: use-tx
		println(err)
	}
	return tx.Commit()
}

func RecordsFailure(db *gorm.DB, p *Parcel) error {
	return db.Transaction(func(tx *gorm.DB) error { // other
		failure := tx.Create(p).Error
		if err := db.Create(&Carrier{}).Error; err != nil { // refuse: use-tx
			return err
		}
		return failure
	})
}

func (d *Depot) AfterFailedStatement() error {
	tx, _ := d.db.Begin() // other
	if _, err := tx.Exec("DELETE FROM a"); err != nil {
		if _, err := d.db.Exec("INSERT INTO failures VALUES (1)"); err != nil { // refuse: use-tx
			return err
		}
	}
	return tx.Commit()
}
