// The command that is called by reflection tests and writes in one statement.

package main

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"net/http"
	"reflect"
)

var (
	db       *sql.DB
	commands = map[string]reflect.Value{}
)

func register(name string, command any) { commands[name] = reflect.ValueOf(command) }

func borrow(ctx context.Context, tool string) error {
	var spare int
	return db.QueryRowContext(ctx, "UPDATE tools SET spare = spare - 1 WHERE id = $1 AND spare > 0 RETURNING spare", tool).Scan(&spare)
}

func main() {
	db, _ = sql.Open("pgx", "")
	register("borrow", borrow)
	http.HandleFunc("/run", func(w http.ResponseWriter, r *http.Request) {
		args := []reflect.Value{reflect.ValueOf(r.Context()), reflect.ValueOf(r.FormValue("arg"))}
		fmt.Fprint(w, commands[r.FormValue("command")].Call(args)[0])
	})
	log.Print(http.ListenAndServe(":8080", nil))
}
