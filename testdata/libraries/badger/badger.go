package badger

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/dgraph-io/badger/v4"
)

var errRefused = errors.New("refused")

type Meter struct{ Units int }

type Store struct{ db *badger.DB }

func load(txn *badger.Txn, key string, meter *Meter) error {
	item, err := txn.Get([]byte("meter:" + key))
	if err != nil {
		return err
	}
	return item.Value(func(data []byte) error { return json.Unmarshal(data, meter) })
}

func save(txn *badger.Txn, key string, meter Meter) error {
	data, err := json.Marshal(meter)
	if err != nil {
		return err
	}
	return txn.Set([]byte("meter:"+key), data)
}

func (s *Store) Record(key string, units int) error {
	var meter Meter
	if err := s.db.View(func(txn *badger.Txn) error { return load(txn, key, &meter) }); err != nil {
		return err
	}
	meter.Units += units
	return s.db.Update(func(txn *badger.Txn) error { return save(txn, key, meter) }) // want `checkact: .*lost update`
}

// The second to commit gets ErrConflict.
func (s *Store) RecordInOne(key string, units int) error {
	txn := s.db.NewTransaction(true)
	defer txn.Discard()
	var meter Meter
	if err := load(txn, key, &meter); err != nil {
		return err
	}
	meter.Units += units
	if err := save(txn, key, meter); err != nil {
		return err
	}
	return txn.Commit()
}

func unseen(txn *badger.Txn, nonce string) error {
	if _, err := txn.Get([]byte("nonce:" + nonce)); !errors.Is(err, badger.ErrKeyNotFound) {
		return errRefused
	}
	return nil
}

func mark(txn *badger.Txn, nonce string) error {
	return txn.SetEntry(badger.NewEntry([]byte("nonce:"+nonce), []byte("1")).WithTTL(time.Hour))
}

func (s *Store) Accept(nonce string) error {
	if err := s.db.View(func(txn *badger.Txn) error { return unseen(txn, nonce) }); err != nil {
		return err
	}
	return s.db.Update(func(txn *badger.Txn) error { return mark(txn, nonce) }) // want `checkact: .*nonce:.*used twice`
}

func (s *Store) AcceptInOne(nonce string) error {
	return s.db.Update(func(txn *badger.Txn) error {
		if err := unseen(txn, nonce); err != nil {
			return err
		}
		return mark(txn, nonce)
	})
}
