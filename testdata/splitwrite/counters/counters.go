// Two counters that both move by one share no amount.

package counters

import "database/sql"

func View(db *sql.DB, page, site int) error {
	if _, err := db.Exec("UPDATE pages SET views = views + 1 WHERE id = ?", page); err != nil {
		return err
	}
	_, err := db.Exec("UPDATE sites SET views = views + 1 WHERE id = ?", site)
	return err
}
