package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/gobuffalo/pop"}, Store: Table, ORM: schema.Pop, Default: Step, Transactions: []string{"Tx"},
		API: API{"pop", "Connection.RawQuery Connection.ValidateAndCreate Connection.Destroy Query.ExecWithCount"},
		Funcs: map[string]Func{
			"NewTransaction NewTransactionContext NewTransactionContextOptions": does(Begin),
			"Connection.Transaction": does(InTx), "Connection.TX": does(OpenTx), "Tx.Commit": does(Commit), "Tx.Rollback": does(Rollback),
			"Model.TableName": does(TableName),

			"Q Order Limit Paginate PaginateFromParams": query(NoVerb), "RawQuery": query(NoVerb, Raw), "Scope": query(NoVerb, Scopes),
			"Where": query(NoVerb, Where), "BelongsTo BelongsToAs BelongsToThrough": query(NoVerb, WhereOther), "Select": query(NoVerb, Columns),

			"Find": run(Get, MissIsError, Into, WhereKey), "First Last": run(Get, MissIsError, Into), "All": run(Get, 0, Into),
			"Reload": run(Get, MissIsError|ByKey, Into), "Exists Count CountByField": run(Get, Counts, From, Ignored),

			"Create ValidateAndCreate": run(Insert, 0, Record, Omit),
			"Save ValidateAndSave":     run(Set, InsertsNew|ByKey, Record, Omit),
			"Update ValidateAndUpdate": run(Set, ByKey, Record, Omit),
			"UpdateColumns":            run(Set, ByKey, Record, Columns),
			"UpdateQuery":              run(Set, Counts, Record, Columns),
			"Destroy":                  run(Delete, ByKey, Model),
			"Delete":                   run(Delete, 0, From),
			"Exec":                     run(NoVerb, 0), "ExecWithCount": run(NoVerb, Counts),

			"Load TruncateAll Connection.Rollback": unread,
		},
	})
}
