package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/jmoiron/sqlx"}, Store: Table, ORM: schema.Sqlx, Default: Step, Transactions: []string{"Tx"},
		API:   API{"sqlx", "DB.Beginx DB.NamedExec DB.QueryRowx DB.BindNamed DB.MapperFunc"},
		Match: func(receiver, name string) (Func, bool) { return SQL.Lookup(receiver, name), true },
		Funcs: map[string]Func{
			"Beginx BeginTxx MustBegin MustBeginTx": does(Begin),
			"Get GetContext":                        run(NoVerb, MissIsError, Into, Raw),
			"Select SelectContext":                  run(NoVerb, 0, Into, Raw),
			"QueryRowx QueryRowxContext":            run(NoVerb, MissIsError, Raw),

			"Queryx QueryxContext MustExec MustExecContext NamedExec NamedExecContext NamedQuery NamedQueryContext": run(NoVerb, 0, Raw),

			".Get .GetContext":       run(NoVerb, MissIsError, On, Into, Raw),
			".Select .SelectContext": run(NoVerb, 0, On, Into, Raw),
			".MustExec .MustExecContext .NamedExec .NamedExecContext .NamedQuery .NamedQueryContext": run(NoVerb, 0, On, Raw),

			"Preparex PreparexContext PrepareNamed PrepareNamedContext": step(Raw), ".Preparex .PreparexContext": step(On, Raw),
			"StructScan MapScan": does(Scan), "SliceScan": does(Outcome), ".StructScan .MapScan": {Action: Scan, Takes: []Clause{On}},
			"Rebind": does(Identity), ".Rebind": {Action: Identity, Takes: []Clause{Ignored}},
			".In .Named BindNamed": step(Raw), ".BindNamed": step(Ignored, Raw),
			"Stmtx StmtxContext NamedStmt NamedStmtContext": step(Prepared),

			methods("Stmt NamedStmt", "Get GetContext"):                                      run(NoVerb, MissIsError, Into, Arguments),
			methods("Stmt NamedStmt", "Select SelectContext"):                                run(NoVerb, 0, Into, Arguments),
			methods("Stmt NamedStmt", "QueryRow QueryRowContext QueryRowx QueryRowxContext"): run(NoVerb, MissIsError, Arguments),

			methods("Stmt NamedStmt", "Exec ExecContext MustExec MustExecContext"): run(NoVerb, 0, Arguments),
			methods("Stmt NamedStmt", "Query QueryContext Queryx QueryxContext"):   run(NoVerb, 0, Arguments),
		},
	})
}
