package bbolt

import (
	"encoding/json"
	"errors"

	bolt "go.etcd.io/bbolt"
)

var (
	accounts = []byte("accounts")

	errFunds = errors.New("not enough credit")
)

type Account struct{ Credit int }

func load(tx *bolt.Tx, id string) (a Account, err error) {
	err = json.Unmarshal(tx.Bucket(accounts).Get([]byte(id)), &a)
	return a, err
}

func save(tx *bolt.Tx, id string, a Account) error {
	data, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return tx.Bucket(accounts).Put([]byte(id), data)
}

func Spend(db *bolt.DB, id string) error {
	var a Account
	err := db.View(func(tx *bolt.Tx) (err error) {
		a, err = load(tx, id)
		return err
	})
	if err != nil || a.Credit < 10 {
		return errFunds
	}
	a.Credit -= 10
	return db.Update(func(tx *bolt.Tx) error { return save(tx, id, a) }) // want `checkact: .*accounts/.*limit exceeded`
}

func SpendAtOnce(db *bolt.DB, id string) error {
	return db.Update(func(tx *bolt.Tx) error {
		a, err := load(tx, id)
		if err != nil || a.Credit < 10 {
			return errFunds
		}
		a.Credit -= 10
		return save(tx, id, a)
	})
}

func SpendByHand(db *bolt.DB, id string) error {
	tx, err := db.Begin(true)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	a, err := load(tx, id)
	if err != nil || a.Credit < 10 {
		return errFunds
	}
	a.Credit -= 10
	if err := save(tx, id, a); err != nil {
		return err
	}
	return tx.Commit()
}
