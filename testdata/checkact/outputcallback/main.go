// A function that is handed only a writer serves no request, so nothing shows two runs of it on one report.

package main

import (
	"database/sql"
	"io"
	"log"
	"net/http"
	"sync"
)

type report struct {
	db *sql.DB
	mu *sync.Mutex
}

type attachment struct{ write func(io.Writer) error }

var outbox []attachment

func main() {
	db, _ := sql.Open("postgres", "")
	r := &report{db: db}
	outbox = append(outbox, attachment{func(w io.Writer) error {
		if r.mu == nil {
			r.mu = new(sync.Mutex)
		}

		var text string
		if err := r.db.QueryRow("SELECT body FROM reports").Scan(&text); err != nil {
			return err
		}
		_, err := io.WriteString(w, text)
		return err
	}})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
