package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/gocraft/dbr"}, Store: Table, ORM: schema.Sqlx, Default: Step, Suffix: "Context",
		Misses: []string{"ErrNotFound"}, Transactions: []string{"Tx"},
		Funcs: map[string]Func{
			"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback RollbackUnlessCommitted": does(Rollback),

			"Select": query(Get, Columns), "InsertInto": query(Insert, From), "Update": query(Set, From), "DeleteFrom": query(Delete, From),
			"SelectBySql InsertBySql UpdateBySql DeleteBySql": query(NoVerb, Raw),

			"From": step(From), "Where .And": step(Where), ".Or": step(WhereOther), "Suffix": step(Suffix), ".Expr": step(Raw),
			"Columns": step(Columns), "Values": step(Values), "Record SetMap": step(Record), "Set Pair": step(Assign), "Ignore": step(Conflict),
			"IncrBy": step(Increment), "DecrBy": step(Decrement),

			".Eq": term("%s = ?"), ".Neq": term("%s != ?"), ".Gt": term("%s > ?"), ".Gte": term("%s >= ?"),
			".Lt": term("%s < ?"), ".Lte": term("%s <= ?"), ".Like": term("%s LIKE ?"),

			"LoadOne": run(NoVerb, MissIsError, Into), "Load": run(NoVerb, 0, Into), "Exec Rows": run(NoVerb, 0),
			"ReturnInt64 ReturnUint64 ReturnString": run(NoVerb, MissIsError), "ReturnInt64s ReturnUint64s ReturnStrings": run(NoVerb, 0),
			"Iterate": unread,
		},
	})
}
