package catalog

import (
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
)

func query(verb state.Verb, takes ...Clause) Func {
	return Func{Action: Step, Verb: verb, Flags: InPlace, Takes: takes}
}

func init() {
	register(&Library{
		Paths: []string{"github.com/uptrace/bun"}, Store: Table, ORM: schema.Bun, Default: Step, Transactions: []string{"Tx"},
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
			"SetColumn": step(AssignExpr), "WhereGroup": step(Ignored, WhereOther),
			"SelectQuery.Conn InsertQuery.Conn UpdateQuery.Conn DeleteQuery.Conn RawQuery.Conn": step(On),
			"UpdateQuery.Set": step(AssignText), "For": step(Suffix), "On Ignore Replace": step(Conflict), "Apply": step(Scopes),

			"SelectQuery.Scan RawQuery.Scan InsertQuery.Scan UpdateQuery.Scan DeleteQuery.Scan":        run(NoVerb, MissIsError, Into),
			"InsertQuery.Exec UpdateQuery.Exec DeleteQuery.Exec RawQuery.Exec TruncateTableQuery.Exec": run(NoVerb, 0, Into),

			"Count": run(Get, Counts|Unlocked), "Exists ScanAndCount": run(Get, Counts, Into), "SelectQuery.Rows": run(Get, 0),
			"CreateTableQuery.Exec CreateIndexQuery.Exec DropTableQuery.Exec AddColumnQuery.Exec": does(Outside),
			".In": does(Identity),
		},
	})
}
