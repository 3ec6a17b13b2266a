package catalog

func init() {
	register(&Library{
		Paths: []string{"go.etcd.io/bbolt", "github.com/boltdb/bolt", "github.com/coreos/bbolt"}, Store: Keys, Default: Step, OneWriter: true,
		API:          API{"bbolt", "DB.Update DB.View Tx.CreateBucketIfNotExists Bucket.NextSequence"},
		Transactions: []string{"Tx"},
		Funcs: map[string]Func{
			"Update Batch": does(InTx), "View": does(Callback), "Begin": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback),
			"Bucket CreateBucket CreateBucketIfNotExists": step(From),

			"Get": access(Get, 0), "Put": access(Set, 0), "Bucket.Delete": access(Delete, 0), "NextSequence": {Action: Pure, Flags: Fresh},
			"First Last Next Prev Seek Bucket.ForEach": access(Get, Scans), "Cursor.Delete": access(Delete, Scans),
			"DeleteBucket": {Action: Access, Verb: Delete, Flags: Scans, Takes: []Clause{From}},
		},
	})
}
