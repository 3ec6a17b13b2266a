// The table is filled before the program serves, and the key by each replica as it starts.

package main

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"

	"github.com/redis/go-redis/v9"
)

func main() {
	ctx, rdb := context.Background(), redis.NewClient(&redis.Options{})
	db, _ := sql.Open("postgres", "")
	db.Exec("DELETE FROM units")
	db.Exec("INSERT INTO units (name) VALUES ('metre')")
	rdb.Del(ctx, "units") // want `is emptied here .*\(half-built value\)`
	rdb.SAdd(ctx, "units", "metre")
	http.HandleFunc("/units", func(w http.ResponseWriter, r *http.Request) {
		var n int64
		db.QueryRow("SELECT count(*) FROM units").Scan(&n)
		fmt.Fprint(w, n, rdb.SCard(r.Context(), "units").Val())
	})
	http.ListenAndServe("127.0.0.1:8080", nil)
}
