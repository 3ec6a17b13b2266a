// A key stops the second row.

package notexists

import (
	"database/sql"

	_ "github.com/jackc/pgx/v5/stdlib"
)

func Migrate(db *sql.DB) {
	db.Exec("CREATE TABLE stars (id BIGSERIAL PRIMARY KEY, album INT NOT NULL, fan INT NOT NULL, UNIQUE (album, fan))")
}

func Star(db *sql.DB, album, fan int) error {
	const star = `INSERT INTO stars (album, fan) SELECT $1, $2
		WHERE NOT EXISTS (SELECT 1 FROM stars WHERE album = $1 AND fan = $2)`
	_, err := db.Exec(star, album, fan)
	return err
}
