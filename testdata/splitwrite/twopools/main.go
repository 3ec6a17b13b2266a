// The two rows are in different databases, which no transaction could hold.

package main

import (
	"database/sql"
	"log"
	"net/http"
)

func main() {
	shop, _ := sql.Open("postgres", "shop")
	books, _ := sql.Open("postgres", "books")
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		var id int64
		if err := shop.QueryRow("INSERT INTO orders (item) VALUES ($1) RETURNING id", r.FormValue("item")).Scan(&id); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		if _, err := books.Exec("INSERT INTO receipts (order_id) VALUES ($1)", id); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
