package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	const runners = "Execer ExecerContext Queryer QueryerContext QueryRower QueryRowerContext StdSql StdSqlCtx StmtCache"
	register(&Library{
		Paths: []string{"github.com/Masterminds/squirrel"}, Store: Table, ORM: schema.Sqlx, Default: Step, Suffix: "Context",
		API: API{"squirrel", "SelectBuilder.ToSql SelectBuilder.RunWith SelectBuilder.PlaceholderFormat SelectBuilder.Suffix"},
		Funcs: map[string]Func{
			".Select StatementBuilderType.Select": statement(Get, Columns),
			"Insert":                              statement(Insert, From), "Update": statement(Set, From), "Delete": statement(Delete, From),
			"Replace": statement(Insert, From, Overwrite),

			"From Into Table": step(From), "Columns": step(Columns), "Column": step(Columns, Ignored), "Values": step(Values),
			"Where": step(Where), "Set": step(Assign), "SetMap": step(Record), "Suffix Options": step(Suffix),
			"RunWith": step(On), "Prefix": step(Prefix), ".Expr": step(Raw),

			"Exec Query": run(NoVerb, 0), "QueryRow": run(NoVerb, MissIsError), "Scan": does(Scan), "Begin": does(Begin),
			methods("SelectBuilder InsertBuilder UpdateBuilder DeleteBuilder", "Scan"): run(NoVerb, MissIsError, Into),

			".ExecWith .ExecContextWith .QueryWith .QueryContextWith": run(NoVerb, 0, On, Raw),
			".QueryRowWith .QueryRowContextWith":                      run(NoVerb, MissIsError, On, Raw),

			methods(runners, "Exec Query"): run(NoVerb, 0, Raw), methods(runners, "QueryRow"): run(NoVerb, MissIsError, Raw), "Prepare": step(Raw),
		},
	})
}
