// The delete is no whole clear.

package filtered

import (
	"database/sql"
	"time"
)

func Rotate(db *sql.DB, text string) error {
	if _, err := db.Exec("DELETE FROM tips WHERE created < ?", time.Now().AddDate(0, -1, 0)); err != nil {
		return err
	}
	_, err := db.Exec("INSERT INTO tips (text) VALUES (?)", text)
	return err
}

func Count(db *sql.DB) (n int, err error) {
	err = db.QueryRow("SELECT count(*) FROM tips").Scan(&n)
	return n, err
}

func Renew(db *sql.DB, now time.Time, texts []string) {
	db.Exec("DELETE FROM tips WHERE created < ?", now)
	for _, text := range texts {
		db.Exec("INSERT INTO tips (text, created) VALUES (?, ?)", text, now)
	}
}
