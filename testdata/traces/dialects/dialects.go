// Package dialects has a store with a type for each database, which all leave their work to a common one.
package dialects

import "database/sql"

type Store interface {
	Has(name string) (bool, error)
	Add(name string) error
}

type common struct{ db *sql.DB }

func (c *common) Has(name string) (has bool, err error) {
	err = c.db.QueryRow("SELECT EXISTS (SELECT 1 FROM piers WHERE name = ?)", name).Scan(&has)
	return has, err
}

func (c *common) Add(name string) error {
	_, err := c.db.Exec("INSERT INTO piers (name) VALUES (?)", name)
	return err
}

type (
	mysql    struct{ *common }
	sqlite   struct{ *common }
	postgres struct{ shared *common }
)

func (p postgres) Has(name string) (bool, error) { return p.shared.Has(name) }

func (p postgres) Add(name string) error { return p.shared.Add(name) }

func open(db *sql.DB, kind string) Store {
	switch kind {
	case "mysql":
		return mysql{&common{db}}
	case "sqlite":
		return sqlite{&common{db}}
	}
	return postgres{&common{db}}
}

func Build(db *sql.DB, kind, name string) error {
	store := open(db, kind)
	if has, err := store.Has(name); err != nil || has {
		return err
	}
	return store.Add(name)
}
