package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/doug-martin/goqu/"}, Store: Table, ORM: schema.Sqlx, Default: Step, Suffix: "Context",
		Transactions: []string{"TxDatabase"},
		Funcs: withComparisons(map[string]Func{
			"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback), "WithTx": does(InTx), "Wrap": does(Callback),

			"From": step(From, Ignored), "Select": step(Columns), "Into Table": step(From),
			"Update": statement(Set, From), "Insert": statement(Insert, From), "Delete Truncate": statement(Delete, From),
			methods("Database TxDatabase DialectWrapper", "From") + " .From":     statement(Get, From, Ignored),
			methods("Database TxDatabase DialectWrapper", "Select") + " .Select": statement(Get, Columns),

			"Where .And": step(Where), ".Or": step(WhereOther), "ForUpdate ForNoKeyUpdate": step(ForUpdate), "ForShare": step(ForShare),
			"UpdateDataset.Set": step(Record), "InsertDataset.Rows": step(Record, Ignored), "OnConflict": step(Conflict),
			"Cols": step(Columns), "Vals": step(Values, Ignored),

			".C .I": step(Columns), ".L .Literal": step(Raw), ".T .V": does(Identity),
			".COUNT": term("count(%s)"), ".SUM": term("sum(%s)"), ".MAX": term("max(%s)"), ".Star": term("*"),
			"IsTrue": ofColumn("%s = true"), "IsFalse": ofColumn("%s = false"),
			"NotIn NotLike ILike Between NotBetween Is IsNot": {Action: Term, Takes: []Clause{WhereOther}},

			"ScanStruct ScanVal ScanStructs ScanVals": run(NoVerb, 0, Into), "Count": run(Get, Counts), "Pluck": run(Get, 0, Into, Columns),
			"QueryExecutor.Exec QueryExecutor.Query": run(NoVerb, 0),

			methods("Database TxDatabase", "ScanStruct ScanVal ScanStructs ScanVals"): run(NoVerb, 0, Into, Raw),
			"Exec Query": run(NoVerb, 0, Raw), "QueryRow": run(NoVerb, MissIsError, Raw), "Prepare": step(Raw),
		}),
	})
}
