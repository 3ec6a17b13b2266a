package catalog

// A badger transaction fails if another has written a key that it read. So, as far as any winner can tell, the writers take turns.
func init() {
	register(&Library{
		Paths: []string{"github.com/dgraph-io/badger"}, Store: Keys, Default: Step, OneWriter: true,
		Misses: []string{"ErrKeyNotFound"}, Transactions: []string{"Txn"},
		Funcs: map[string]Func{
			"DB.Update": does(InTx), "DB.View": does(Callback), "NewTransaction": does(Begin),
			"Txn.Commit": does(Commit), "Txn.Discard": does(Rollback),

			"Txn.Get": access(Get, MissIsError), "Iterator.Seek Iterator.Rewind": access(Get, Scans),
			"Item.Value": does(Scan), "Item.ValueCopy": does(Outcome), "Sequence.Next": {Action: Pure, Flags: Fresh},

			"Set": access(Set, 0), "Delete": access(Delete, 0),
			".NewEntry Entry.WithTTL": step(Arguments), "SetEntry": {Action: Access, Verb: Set, Takes: []Clause{Prepared}},

			"DropAll DropPrefix Stream.Orchestrate MergeOperator.Add MergeOperator.Get": unread,
		},
	})
}
