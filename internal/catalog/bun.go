package catalog

import (
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
)

// Verbatim names the types of the arguments that a library which Formats puts into the text as they are.
var Verbatim = []string{"Ident", "Name", "Safe"}

func query(verb state.Verb, takes ...Clause) Func {
	return Func{Action: Step, Verb: verb, Flags: InPlace, Takes: takes}
}

func init() {
	register(&Library{
		Paths: []string{"github.com/uptrace/bun"}, Store: Table, ORM: schema.Bun, Default: Step, Transactions: []string{"Tx"}, Formats: true,
		API:   API{"bun", "DB.NewSelect DB.RunInTx SelectQuery.WherePK SelectQuery.ScanAndCount"},
		Match: func(receiver, name string) (Func, bool) { return SQL.Lookup(receiver, name), true },
		Funcs: map[string]Func{
			"RunInTx":   does(InTx),
			"NewSelect": query(Get), "NewInsert": query(Insert), "NewUpdate": query(Set), "NewDelete NewTruncateTable": query(Delete),
			"NewRaw": query(NoVerb, Raw),

			"SelectQuery.Model": step(Into), "InsertQuery.Model UpdateQuery.Model": step(Record), "Model": step(Model),
			"Table TableExpr ModelTableExpr": step(From, Ignored),
			"Where":                          step(Where), "WhereOr": step(WhereOther), "WherePK": step(WhereKey),
			"Column": step(Columns), "ColumnExpr": step(Columns, Ignored), "ExcludeColumn": step(Omit), "OmitZero": step(NonZero),
			"SetColumn": step(AssignExpr), "WhereGroup": step(Ignored, Scopes), "Relation": step(Preload, Ignored),
			"WhereAllWithDeleted WhereDeleted": step(Unscoped), "ScanRow ScanRows": {Action: Scan, Takes: []Clause{On}},
			"SelectQuery.Conn InsertQuery.Conn UpdateQuery.Conn DeleteQuery.Conn RawQuery.Conn": step(On),
			"UpdateQuery.Set InsertQuery.Set": step(AssignText), "For": step(Suffix), "Apply": step(Scopes),
			"On": step(OnConflict), "Ignore": step(Conflict), "Replace": step(Overwrite),

			"SelectQuery.Scan RawQuery.Scan InsertQuery.Scan UpdateQuery.Scan DeleteQuery.Scan":        run(NoVerb, MissIsError, Into),
			"InsertQuery.Exec UpdateQuery.Exec DeleteQuery.Exec RawQuery.Exec TruncateTableQuery.Exec": run(NoVerb, 0, Into),

			"Count": run(Get, Counts|Unlocked), "Exists ScanAndCount": run(Get, Counts, Into), "SelectQuery.Rows": run(Get, 0),
			"CreateTableQuery.Exec CreateIndexQuery.Exec DropTableQuery.Exec AddColumnQuery.Exec": does(Outside),
			".In": does(Identity),
		},
	})
}
