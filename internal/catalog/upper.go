package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	const builders = "SQLExecer SQLGetter"
	register(&Library{
		Paths: []string{"github.com/upper/db", "github.com/upper/db/internal/adapter"},
		Store: Table, ORM: schema.Sqlx, Default: Step, Suffix: "Context",
		Misses: []string{"ErrNoMoreRows"},
		Funcs: map[string]Func{
			"Session.Tx": does(InTx), "Session.Collection": statement(Get, From),

			"SQL.Select": statement(Get, Columns), "SelectFrom": statement(Get, From, Ignored), "InsertInto": statement(Insert, From),
			"SQL.Update": statement(Set, From), "DeleteFrom": statement(Delete, From), "SQL.Iterator SQL.Prepare .Raw": step(Raw),

			"From": step(From, Ignored), "Select Columns": step(Columns), "Values": step(Values), "Set": step(Assign), "Amend": step(Suffix),
			"Find Where And": step(Where), "Or": step(WhereOther),

			".Eq .NotEq .Gt .Gte .Lt .Lte .In .Like": {Action: Step, Flags: Word, Takes: []Clause{Arguments}},

			"One ScanOne": run(NoVerb, MissIsError, Into), "All": run(NoVerb, 0, Into), "Count Result.Exists": run(Get, Counts),
			"Insert InsertReturning": run(Insert, 0, Record), "Result.Update": run(Set, 0, Record),
			"UpdateReturning": run(Set, ByKey, Record), "Result.Delete Truncate": run(Delete, 0),

			methods(builders, "Exec Query"): run(NoVerb, 0), methods(builders, "QueryRow"): run(NoVerb, MissIsError),
			"SQL.Exec SQL.Query": run(NoVerb, 0, Raw), "SQL.QueryRow": run(NoVerb, MissIsError, Raw),

			"Session.Save Session.Get Session.Delete Result.Next Iterator.Next NextScan": unread,
		},
	})
}
