// What a finding says: its places, its actors and its values.

package main

import (
	"database/sql"
	"errors"
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
)

var db *sql.DB

func main() {
	r := gin.New()
	v1 := r.Group("/v1")
	v1.POST("/book", func(c *gin.Context) { _ = book(c.Query("hall")) })
	v1.POST("/gift", gift)
	v1.POST("/join", func(c *gin.Context) {
		_ = inTx(func(tx *sql.Tx) error { return join(tx, c.Query("name")) })
	})
	_ = http.ListenAndServe("localhost:0", r)
}

func scan(into any, query string, args ...any) error { return db.QueryRow(query, args...).Scan(into) }

func hasRoom(hall string) bool {
	var taken int
	return scan(&taken, "SELECT count(*) FROM chairs WHERE hall = ?", hall) == nil && taken < 100
}

func book(hall string) error {
	if !hasRoom(hall) {
		return errors.New("full")
	}
	_, err := db.Exec("INSERT INTO chairs (hall) VALUES (?)", hall) // want `chairs \(main.go:31\).*limit exceeded`
	return err
}

func gift(c *gin.Context) {
	if hall := c.Query("hall"); hasRoom(hall) {
		_, _ = db.Exec("INSERT INTO chairs (hall, free) VALUES (?, true)", hall)
	}
}

func inTx(work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

var mu sync.Mutex

// One misplaced lock does two kinds of damage.
func join(tx *sql.Tx, name string) error {
	mu.Lock() // want `transaction of main.main commits.*\(duplicate\)` `\(limit exceeded\)`
	defer mu.Unlock()
	var id, members int
	if err := tx.QueryRow("SELECT id FROM members WHERE name = ?", name).Scan(&id); !errors.Is(err, sql.ErrNoRows) {
		return errors.New("known")
	}
	if err := tx.QueryRow("SELECT count(*) FROM members").Scan(&members); err != nil || members >= 11 {
		return errors.New("full")
	}
	_, err := tx.Exec("INSERT INTO members (name) VALUES (?)", name)
	return err
}
