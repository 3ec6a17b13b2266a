// Package idioms keeps a number in binary.
package idioms

import (
	"encoding/binary"

	bolt "go.etcd.io/bbolt"
)

type Store struct{ db *bolt.DB }

func (s *Store) SafeLost(k string) error {
	return s.db.Update(func(tx *bolt.Tx) error {
		b := tx.Bucket([]byte("n"))
		v := binary.BigEndian.Uint64(b.Get([]byte(k)))
		return b.Put([]byte(k), binary.BigEndian.AppendUint64(nil, v+1))
	})
}

func (s *Store) RacyBinary(k string) error {
	var v uint64
	s.db.View(func(tx *bolt.Tx) error {
		v = binary.BigEndian.Uint64(tx.Bucket([]byte("m")).Get([]byte(k)))
		return nil
	})
	return s.db.Update(func(tx *bolt.Tx) error { // want `checkact: .*lost update`
		buf := make([]byte, 8)
		binary.BigEndian.PutUint64(buf, v+1)
		return tx.Bucket([]byte("m")).Put([]byte(k), buf)
	})
}
