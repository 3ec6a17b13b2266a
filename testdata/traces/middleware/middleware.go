// A handler's trace has the lock of the middleware around its mux.

package main

import (
	"database/sql"
	"net/http"
	"sync"
)

var mu sync.Mutex

func serial(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		next.ServeHTTP(w, r)
	})
}

func main() {
	db, _ := sql.Open("mysql", "")
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(http.ResponseWriter, *http.Request) { db.Exec("DELETE FROM drafts") })
	http.ListenAndServe(":8080", serial(mux))
}
