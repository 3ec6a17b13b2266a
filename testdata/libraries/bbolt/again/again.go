// Package again reads a record in one transaction, and adds to what a second one reads anew.
package again

import (
	"encoding/json"

	"go.etcd.io/bbolt"
)

type user struct{ Used, Step int }

func load(tx *bbolt.Tx, name string) (u user, err error) {
	err = json.Unmarshal(tx.Bucket([]byte("users")).Get([]byte(name)), &u)
	return u, err
}

func Use(db *bbolt.DB, name string) error {
	var seen user
	if err := db.View(func(tx *bbolt.Tx) (err error) { seen, err = load(tx, name); return err }); err != nil {
		return err
	}
	return db.Update(func(tx *bbolt.Tx) error {
		u, err := load(tx, name)
		if err != nil {
			return err
		}
		u.Used += min(seen.Used+u.Step, 10)
		text, _ := json.Marshal(u)
		return tx.Bucket([]byte("users")).Put([]byte(name), text)
	})
}
