package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/Masterminds/squirrel"}, Store: Table, ORM: schema.Sqlx, Default: Step,
		API: API{"squirrel", "SelectBuilder.ToSql SelectBuilder.RunWith SelectBuilder.PlaceholderFormat SelectBuilder.Suffix"},
		Funcs: map[string]Func{
			".Select StatementBuilderType.Select": statement(Get, Columns),
			"Insert":                              statement(Insert, From), "Update": statement(Set, From), "Delete": statement(Delete, From),
			"Replace": statement(Insert, From, Conflict),

			"From Into Table": step(From), "Columns": step(Columns), "Column": step(Columns, Ignored), "Values": step(Values),
			"Where": step(Where), "Set": step(Assign), "SetMap": step(Record), "Suffix Options": step(Suffix, Ignored),
			"RunWith": step(On), ".Expr": step(Raw),

			"Exec ExecContext Query QueryContext": run(NoVerb, 0),
			"QueryRow QueryRowContext":            run(NoVerb, MissIsError),
			"SelectBuilder.Scan SelectBuilder.ScanContext InsertBuilder.Scan UpdateBuilder.Scan": run(NoVerb, MissIsError, Into),
			"Scan": does(Scan),
		},
	})
}
