// A key refuses what the search looks for.

package listthentest

import (
	"database/sql"
	"errors"
)

func Migrate(db *sql.DB) {
	db.Exec("CREATE TABLE folders (id INT PRIMARY KEY, drive INT NOT NULL, title VARCHAR(80) NOT NULL, UNIQUE (drive, title))")
}

func Create(db *sql.DB, drive int, title string) error {
	rows, err := db.Query("SELECT title FROM folders WHERE drive = ?", drive)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var other string
		if err := rows.Scan(&other); err != nil {
			return err
		}
		if other == title {
			return errors.New("exists")
		}
	}
	_, err = db.Exec("INSERT INTO folders (drive, title) VALUES (?, ?)", drive, title)
	return err
}
