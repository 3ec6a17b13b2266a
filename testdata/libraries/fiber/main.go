package main

import (
	"database/sql"
	"sync"
	"sync/atomic"

	"github.com/gofiber/fiber/v2"
)

var (
	mu                          sync.Mutex
	open, locked, hired, guests atomic.Int64
)

func serial(c *fiber.Ctx) error {
	mu.Lock()
	defer mu.Unlock()
	return c.Next()
}

func transactional(db *sql.DB) fiber.Handler {
	return func(c *fiber.Ctx) error {
		tx, err := db.Begin()
		if err != nil {
			return err
		}
		defer tx.Rollback()
		c.Locals("tx", tx)
		if err := c.Next(); err != nil {
			return err
		}
		return tx.Commit()
	}
}

func main() {
	db, _ := sql.Open("postgres", "")
	app := fiber.New()
	app.Post("/open", func(*fiber.Ctx) error {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
		return nil
	})
	app.Group("/admin", serial).Post("/locked", func(*fiber.Ctx) error {
		if locked.Load() < 10 {
			locked.Add(1)
		}
		return nil
	})
	app.Use("/staff", serial)
	app.Group("/staff").Post("/hire", func(*fiber.Ctx) error {
		if hired.Load() < 10 {
			hired.Add(1)
		}
		return nil
	})
	app.Post("/guests", func(*fiber.Ctx) error {
		if guests.Load() < 10 {
			guests.Add(1) // want `checkact: .*limit exceeded`
		}
		return nil
	})
	app.Post("/bare", func(*fiber.Ctx) error {
		var free int
		if err := db.QueryRow("SELECT free FROM lockers WHERE id = 1 FOR UPDATE").Scan(&free); err != nil || free <= 0 {
			return fiber.ErrConflict
		}
		db.Exec("UPDATE lockers SET free = $1 WHERE id = 1", free-1) // want `checkact: .*lockers.free.*limit exceeded`
		return nil
	})
	app.Use(transactional(db))
	app.Post("/within", func(c *fiber.Ctx) error {
		tx := c.Locals("tx").(*sql.Tx)
		var free int
		if err := tx.QueryRow("SELECT free FROM lockers WHERE id = 1 FOR UPDATE").Scan(&free); err != nil || free <= 0 {
			return fiber.ErrConflict
		}
		tx.Exec("UPDATE lockers SET free = $1 WHERE id = 1", free-1)
		return nil
	})
	app.Listen("localhost:8080")
}
