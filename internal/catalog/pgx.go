package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/jackc/pgx/", "github.com/jackc/pgconn", "github.com/georgysavva/scany/"},
		Store: Table, ORM: schema.Sqlx, Engine: schema.Postgres, Default: Step,
		Misses: []string{"ErrNoRows"}, Transactions: []string{"Tx"},
		Funcs: map[string]Func{
			"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback),
			".BeginFunc .BeginTxFunc": {Action: InTx, Takes: []Clause{On, Ignored}},
			"BeginFunc BeginTxFunc":   does(InTx),
			"AcquireFunc":             does(Callback),
			"Exec Query":              run(NoVerb, 0, Raw),
			"QueryRow":                run(NoVerb, MissIsError, Raw),
			".Get API.Get":            run(NoVerb, MissIsError, On, Into, Raw),
			".Select API.Select":      run(NoVerb, 0, On, Into, Raw),

			"Row.Scan Rows.Scan": does(Scan), "Rows.Next": does(NextRow), "Err": does(Outcome),
			".ForEachRow": {Action: Scan, Takes: []Clause{On, List}}, "QueryFunc": unread,
			"RowsAffected":                       {Action: Outcome, Flags: Counts},
			"CollectRows":                        {Action: Outcome, Takes: []Clause{On, Ignored}},
			"CollectOneRow CollectExactlyOneRow": {Action: Outcome, Flags: MissIsError, Takes: []Clause{On, Ignored}},
			"AppendRows":                         {Action: Outcome, Takes: []Clause{Ignored, On, Ignored}},
			"ScanAll .ScanRow API.ScanRow":       {Action: Scan, Takes: []Clause{Arguments, On}},
			"ScanOne":                            {Action: Scan, Flags: MissIsError, Takes: []Clause{Arguments, On}},
			"NotFound":                           does(IsMiss),
			"Ping":                               does(Outside),
			"Conn.CopyFrom Pool.CopyFrom Tx.CopyFrom": run(Insert, Counts|ManyRows, From, Columns, Rows),
			"CopyFromRows": does(Identity), "CopyFromSlice CopyFromFunc": does(Generate),
			"CopyFrom CopyTo": unread,

			"Batch.Queue": does(Enqueue), "SendBatch": does(SendBatch),
			"QueuedQuery.Exec QueuedQuery.Query": does(Await), "QueuedQuery.QueryRow": {Action: Await, Flags: MissIsError},
			"BatchResults.Exec BatchResults.Query": does(NextResult), "BatchResults.QueryRow": {Action: NextResult, Flags: MissIsError},
			"BatchResults.Close": does(Outcome),
		},
	})
}
