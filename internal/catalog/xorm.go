package catalog

import (
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

func init() {
	register(&Library{
		Paths: []string{"xorm.io/xorm", "github.com/go-xorm/xorm", "github.com/xorm-io/xorm"}, Store: Table, ORM: schema.Xorm, Default: Step,
		API:    API{"xorm", "Session.AllCols Session.NoAutoCondition Session.InsertOne Session.Incr"},
		Resets: true, SkipsBools: true,
		Hooks: strings.Fields("BeforeInsert AfterInsert BeforeUpdate AfterUpdate BeforeDelete AfterDelete AfterLoad"),
		Funcs: map[string]Func{
			"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback Session.Close": does(Rollback), "Transaction": does(InTx),
			"NewSession Context": query(NoVerb), "Unscoped": query(NoVerb, Unscoped),

			"Table": query(NoVerb, From), "SQL": query(NoVerb, Raw), "ID Id": query(NoVerb, WhereKey),
			"Where And": query(NoVerb, Where), "Or NotIn": query(NoVerb, WhereOther), "In": query(NoVerb, WhereIn),
			"Cols Select": query(NoVerb, Columns), "Omit": query(NoVerb, Omit), "AllCols": query(NoVerb, AllColumns),
			"Incr": query(NoVerb, Increment), "Decr": query(NoVerb, Decrement), "SetExpr": query(NoVerb, AssignExpr),
			"ForUpdate": query(NoVerb, ForUpdate), "UseBool MustCols": query(NoVerb, Forced), "NoVersionCheck": query(NoVerb, Unversioned),

			"Get": run(Get, 0, Example, Ignored), "GetOrError": run(Get, MissIsError, Example, Ignored),
			"Exist Count":       run(Get, Counts, Where),
			"Find FindAndCount": run(Get, 0, Into, Where), "Sum SumInt": run(Get, 0, Where, Sum),
			"Insert InsertOne InsertMulti": run(Insert, Counts|EachArgument, Record),
			"Update":                       run(Set, SkipsZero|Counts, Record, Where),
			"Delete Truncate":              run(Delete, Counts, Where),

			"Exec Query QueryString QuerySliceString QueryInterface": run(NoVerb, 0, Raw),
			"Sync Sync2 SyncWithOptions Ping":                        does(Outside),
			"Sums SumsInt":                                           unread,

			"Iterate": run(Get, ManyRows|VisitsRows, Where, Ignored), "Rows": run(Get, ManyRows, Where),
			"Rows.Next": does(NextRow), "Rows.Scan": does(Scan), "Rows.Err": does(Outcome),
		},
	})
	register(&Library{
		Paths: []string{"xorm.io/builder", "github.com/go-xorm/builder", "github.com/xorm-io/builder"}, Store: Table, Default: Step,
		Funcs: map[string]Func{
			"And Where .Expr": step(Where), "Or NotIn": step(WhereOther), "In": step(WhereIn), ".ToSQL": does(Pure),
			"Select": statement(Get, Columns), "Update": statement(Set, Record, Ignored), "Delete": statement(Delete, Where),
			"From": step(From, Ignored),
		},
	})
}
