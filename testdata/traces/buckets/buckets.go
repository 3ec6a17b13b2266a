// Package buckets deletes a bucket, which is to delete every key in it.
package buckets

import bolt "go.etcd.io/bbolt"

func Forget(db *bolt.DB, id []byte) error {
	return db.Update(func(tx *bolt.Tx) error {
		if tx.Bucket([]byte("visits")).Get(id) == nil {
			return nil
		}
		return tx.DeleteBucket([]byte("visits"))
	})
}
