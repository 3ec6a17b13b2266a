// Each of a table's functions is followed, however many there are.

package functiontable

import "database/sql"

var commands = map[string]func(*sql.DB){
	"a": func(db *sql.DB) { db.Exec("DELETE FROM a") },
	"b": func(db *sql.DB) { db.Exec("DELETE FROM b") },
	"c": func(db *sql.DB) { db.Exec("DELETE FROM c") },
	"d": func(db *sql.DB) { db.Exec("DELETE FROM d") },
	"e": func(db *sql.DB) { db.Exec("DELETE FROM e") },
	"f": func(db *sql.DB) { db.Exec("DELETE FROM f") },
	"g": func(db *sql.DB) { db.Exec("DELETE FROM g") },
	"h": func(db *sql.DB) { db.Exec("DELETE FROM h") },
	"i": func(db *sql.DB) { db.Exec("DELETE FROM i") },
	"j": func(db *sql.DB) { db.Exec("DELETE FROM j") },
}

func Run(db *sql.DB, name string) { commands[name](db) }
