package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/jmoiron/sqlx"}, Store: Table, ORM: schema.Sqlx, Default: Step, Transactions: []string{"Tx"},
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

			"Preparex PreparexContext PrepareNamed PrepareNamedContext":      step(Raw),
			"Stmt.Get Stmt.GetContext NamedStmt.Get NamedStmt.GetContext":    run(NoVerb, MissIsError, Into, Arguments),
			"Stmt.Select Stmt.SelectContext NamedStmt.Select":                run(NoVerb, 0, Into, Arguments),
			"NamedStmt.Exec NamedStmt.ExecContext Stmt.MustExec Stmt.Queryx": run(NoVerb, 0, Arguments),
			"Stmt.QueryRowx Stmt.QueryRowxContext NamedStmt.QueryRowx":       run(NoVerb, MissIsError, Arguments),
			"StructScan": does(Scan), "DB.Rebind Tx.Rebind Conn.Rebind binder.Rebind": does(Identity),
			".In .Named BindNamed": step(Raw), "Stmtx StmtxContext NamedStmt NamedStmtContext": step(Prepared),
		},
	})
}
