// The insert expects the conflict.

package rowsnext

import "database/sql"

func Subscribe(db *sql.DB, address string) error {
	rows, err := db.Query("SELECT 1 FROM readers WHERE address = $1", address)
	if err != nil {
		return err
	}
	known := rows.Next()
	if err := rows.Close(); err != nil {
		return err
	}
	if known {
		return nil
	}
	_, err = db.Exec("INSERT INTO readers (address) VALUES ($1) ON CONFLICT (address) DO NOTHING", address)
	return err
}
