// A command is kept as a reflect.Value at start-up, and called for each request.

package main

import (
	"context"
	"database/sql"
	"errors"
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
	if err := db.QueryRowContext(ctx, "SELECT spare FROM tools WHERE id = $1", tool).Scan(&spare); err != nil {
		return err
	}
	if spare < 1 {
		return errors.New("all lent")
	}
	_, err := db.ExecContext(ctx, "UPDATE tools SET spare = spare - 1 WHERE id = $1", tool) // want "limit exceeded"
	return err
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
