package store

import "database/sql"

type Keys struct{ DB *sql.DB }

func (k Keys) Count(org string) (n int, err error) {
	err = k.DB.QueryRow("SELECT count(*) FROM api_keys WHERE org = ?", org).Scan(&n)
	return n, err
}

func (k Keys) Add(org string) error {
	_, err := k.DB.Exec("INSERT INTO api_keys (org) VALUES (?)", org)
	return err
}
