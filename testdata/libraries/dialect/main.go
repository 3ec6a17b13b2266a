package main

import (
	"database/sql"
	"net/http"
	"regexp"
)

var rewrites = []*regexp.Regexp{regexp.MustCompile(`\$\d+`)}

// The text is reworded for another database, and still names the same table and columns.
func translate(query string) string {
	for _, placeholder := range rewrites {
		query = placeholder.ReplaceAllString(query, "?")
	}
	return query
}

func main() {
	db, _ := sql.Open("mysql", "")
	http.HandleFunc("/join", func(_ http.ResponseWriter, r *http.Request) {
		var n int
		name := r.FormValue("name")
		if db.QueryRow(translate("SELECT count(*) FROM crews WHERE name = $1"), name).Scan(&n) == nil && n == 0 {
			db.Exec(translate("INSERT INTO crews (name) VALUES ($1)"), name) // want `checkact: .*crews by name.*duplicate`
		}
	})
}
