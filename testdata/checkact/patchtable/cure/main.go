// A patch is given only a logger and the database, and so is set-up, although a lazy getter leads to a call of its kind.

package main

import (
	"container/list"
	"database/sql"
	"log/slog"
	"net/http"
)

type patch struct {
	apply func(*slog.Logger, *sql.DB) error
}

var (
	patches = list.New()
	pool    *sql.DB
)

func database() *sql.DB {
	if pool == nil {
		pool, _ = sql.Open("postgres", "")
		for e := patches.Front(); e != nil; e = e.Next() {
			e.Value.(patch).apply(slog.Default(), pool)
		}
	}
	return pool
}

func main() {
	patches.PushBack(patch{func(_ *slog.Logger, db *sql.DB) error {
		var footer string
		if err := db.QueryRow("SELECT value FROM settings WHERE name = 'footer'").Scan(&footer); err != nil {
			return err
		}
		_, err := db.Exec("UPDATE settings SET value = $1 WHERE name = 'footer'", footer+" v2")
		return err
	}})
	database()
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) { database().Exec("DELETE FROM visits") })
	http.ListenAndServe("127.0.0.1:8080", nil)
}
