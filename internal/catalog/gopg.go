package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"github.com/go-pg/pg/"}, Store: Table, ORM: schema.GoPG, Engine: schema.Postgres, Default: Step,
		Misses: []string{"ErrNoRows"}, Transactions: []string{"Tx"}, Formats: true,
		Funcs: map[string]Func{
			"Begin BeginContext": does(Begin), "RunInTransaction": does(InTx),
			"Commit CommitContext": does(Commit), "Rollback RollbackContext Tx.Close Tx.CloseContext": does(Rollback),

			"Model ModelContext": query(NoVerb, Subject), "Table TableExpr": step(From, Ignored), "Query.DB": step(On),
			"Where WhereIn WhereInMulti": step(Where), "WherePK": step(WhereKey),
			"AllWithDeleted Deleted": step(Unscoped), "WhereGroup Apply": step(Scopes),
			"WhereOr WhereInOr WhereNotGroup WhereOrGroup WhereOrNotGroup": step(WhereOther),
			"Column": step(Columns), "ColumnExpr": step(Columns, Ignored), "ExcludeColumn": step(Omit),
			"Query.Set": step(AssignText), "Query.Value": step(AssignExpr), "For": step(Suffix, Ignored), "OnConflict": step(OnConflict),

			"Query.Select Query.First Query.Last Query.SelectAndCount": run(Get, MissIsError, Into),
			"Query.Count Query.Exists":                                 run(Get, Counts),
			"Query.SelectOrInsert":                                     run(Get, CreatesMissing|TrueIfLost, Into),
			"Query.Insert":                                             run(Insert, 0, Into),
			"Query.Update":                                             run(Set, 0, Into),
			"Query.UpdateNotZero":                                      run(Set, SkipsZero, Into),
			"Query.Delete Query.ForceDelete":                           run(Delete, 0, Into),

			"Exec ExecContext": run(NoVerb, 0, Raw), "ExecOne ExecOneContext": run(NoVerb, MissIsError, Raw),
			"Query QueryContext": run(NoVerb, 0, Into, Raw), "QueryOne QueryOneContext": run(NoVerb, MissIsError, Into, Raw),
			"RowsAffected RowsReturned": {Action: Outcome, Flags: Counts}, ".In .Array .Scan": does(Identity),

			"ForEach CopyFrom CopyTo Stmt.Exec Stmt.ExecOne Stmt.Query Stmt.QueryOne": unread,
		},
	})
}
