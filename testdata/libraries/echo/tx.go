package main

import (
	"database/sql"

	"github.com/labstack/echo/v4"
)

func transactional(db *sql.DB) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			tx, err := db.Begin()
			if err != nil {
				return err
			}
			defer tx.Rollback()
			c.Set("tx", tx)
			if err := next(c); err != nil {
				return err
			}
			return tx.Commit()
		}
	}
}

func lockers(e *echo.Echo) {
	db, _ := sql.Open("postgres", "")
	e.POST("/bare", func(echo.Context) error {
		var free int
		if err := db.QueryRow("SELECT free FROM lockers WHERE id = 1 FOR UPDATE").Scan(&free); err != nil || free <= 0 {
			return echo.ErrConflict
		}
		db.Exec("UPDATE lockers SET free = $1 WHERE id = 1", free-1) // want `checkact: .*lockers.free.*limit exceeded`
		return nil
	})
	e.POST("/within", func(c echo.Context) error {
		tx := c.Get("tx").(*sql.Tx)
		var free int
		if err := tx.QueryRow("SELECT free FROM lockers WHERE id = 1 FOR UPDATE").Scan(&free); err != nil || free <= 0 {
			return echo.ErrConflict
		}
		tx.Exec("UPDATE lockers SET free = $1 WHERE id = 1", free-1)
		return nil
	}, transactional(db))
}
