// To mark a file twice does no harm, and neither does saying so twice through the program's own interface over a logger.

package ownlogger

import "database/sql"

type Logger interface {
	Warnf(format string, args ...any)
}

func Lose(db *sql.DB, log Logger, name string) {
	var id int
	if db.QueryRow("SELECT id FROM files WHERE album = $1 AND missing = false LIMIT 1", 7).Scan(&id) != nil {
		return
	}
	log.Warnf("%s is missing", name)
	db.Exec("UPDATE files SET missing = true WHERE id = $1", id)
}
