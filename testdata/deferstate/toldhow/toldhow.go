// The deferred update stores the error along with the state.

package toldhow

import (
	"database/sql"
	"os"
)

func Import(db *sql.DB, id int64) (err error) {
	defer func() { db.Exec("UPDATE imports SET state = 'done', failure = $1 WHERE id = $2", err, id) }()
	_, err = os.ReadFile("import")
	return err
}
