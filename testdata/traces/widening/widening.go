// A branch is folded on a constant, and not on what a library or a loop has filled.

package widening

import (
	"database/sql"
	"encoding/json"
)

const debug = false

func Apply(db *sql.DB, body []byte) {
	var input struct {
		Purge bool
		IDs   []int
	}
	json.Unmarshal(body, &input)
	var odd []int
	for _, id := range input.IDs {
		if id%2 == 1 {
			odd = append(odd, id)
		}
	}
	if debug {
		db.Exec("DELETE FROM never")
	}
	if input.Purge {
		db.Exec("DELETE FROM decoded")
	}
	if len(odd) > 0 {
		db.Exec("DELETE FROM appended")
	}
}
