// A handler runs the implementation that main gave it. The other has only an inferred trace.

package main

import (
	"database/sql"
	"net/http"
)

type sink interface{ put(string) }

type live struct{ db *sql.DB }

func (s live) put(line string) { s.db.Exec("INSERT INTO live (line) VALUES (?)", line) }

type archive struct{ db *sql.DB }

func (s archive) put(line string) { s.db.Exec("INSERT INTO archive (line) VALUES (?)", line) }

type server struct{ today, old sink }

func (s *server) post(_ http.ResponseWriter, r *http.Request) { s.today.put(r.FormValue("line")) }

func main() {
	db, _ := sql.Open("mysql", "")
	s := &server{today: live{db}, old: archive{db}}
	http.ListenAndServe(":8080", http.HandlerFunc(s.post))
}
