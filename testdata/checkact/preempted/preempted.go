// The race lies behind a miss in memory. Start-up has filled that place, and nothing empties it, so no request comes there.

package main

import (
	"fmt"
	"log"
	"net/http"
	"os"

	"github.com/jmoiron/sqlx"
)

type Settings struct{ Currency string }

var current *Settings

func settings(db *sqlx.DB) *Settings {
	if current == nil {
		var n int
		if db.Get(&n, "SELECT count(*) FROM settings WHERE name = 'currency'") == nil && n == 0 {
			db.Exec("INSERT INTO settings (name, value) VALUES ('currency', 'EUR')")
		}
		current = &Settings{Currency: "EUR"}
	}
	return current
}

func main() {
	db := sqlx.MustOpen("postgres", "")
	current = &Settings{Currency: os.Getenv("CURRENCY")}
	http.HandleFunc("/currency", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, settings(db).Currency) })
	log.Fatal(http.ListenAndServe(":8080", nil))
}
