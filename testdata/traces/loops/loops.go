// A loop over a known list is unrolled, and any other has one set of events.

package loops

import "database/sql"

func Clear(db *sql.DB, ids []int) {
	for _, table := range []string{"drafts", "notes"} {
		db.Exec("DELETE FROM " + table)
	}
	for _, id := range ids {
		db.Exec("DELETE FROM posts WHERE id = ?", id)
	}
}
