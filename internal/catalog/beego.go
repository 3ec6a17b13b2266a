package catalog

import (
	"github.com/racevet/racevet/internal/schema"
)

// BeegoOperators maps the suffixes of a Filter's field to what they test.
var BeegoOperators = map[string]string{
	"": "=", "exact": "=", "iexact": "=", "strictexact": "=", "eq": "=", "ne": "!=", "in": "in",
	"gt": ">", "gte": ">=", "lt": "<", "lte": "<=",
}

func init() {
	register(&Library{
		Paths: []string{"github.com/beego/beego/client/orm", "github.com/beego/beego/orm", "github.com/astaxie/beego/orm"},
		Store: Table, ORM: schema.Beego, Default: Step, Suffix: "WithCtx",
		Misses: []string{"ErrNoRows"}, Transactions: []string{"TxOrmer"},
		Funcs: map[string]Func{
			"Begin BeginTx BeginWithOpts BeginWithCtxAndOpts": does(Begin), "DoTx DoTxWithOpts DoTxWithCtxAndOpts": does(InTx),
			"Commit": does(Commit), "Rollback RollbackUnlessCommit": does(Rollback),

			"Read": run(Get, MissIsError, Into, WhereOwn), "ReadForUpdate": run(Get, MissIsError|Locks, Into, WhereOwn),
			"ReadOrCreate": run(Get, CreatesMissing|TrueIfLost, Into, WhereOwn),
			"Insert":       run(Insert, 0, Record), "InsertOrUpdate": run(Insert, 0, Record, Overwrite),
			"InsertMulti": run(Insert, Counts, Ignored, Record),
			"Update":      run(Set, Counts|ByKey, Record, Columns), "Delete": run(Delete, Counts, Model, WhereOwn),

			"QueryTable": step(From), "Filter Condition.And": step(WhereField), "SetCond Condition.AndCond": step(Where),
			"Exclude FilterRaw " + methods("Condition", "AndNot Or OrNot AndNotCond OrCond OrNotCond Raw"): step(WhereOther, Ignored),

			"ForUpdate": step(ForUpdate), ".ColValue": does(Amount),

			"One": run(Get, MissIsError, Into, Columns), "All": run(Get, 0, Into, Columns),
			"QuerySeter.Count QuerySeter.Exist": run(Get, Counts),
			"QuerySeter.Update":                 run(Set, Counts, Record),
			"QuerySeter.Delete":                 run(Delete, Counts),

			"Raw": step(Raw), "SetArgs": step(Arguments), "RawSeter.Exec": run(NoVerb, 0), "RawPreparer.Exec": run(NoVerb, 0, Arguments),
			"QueryRow": run(NoVerb, MissIsError, Into), "QueryRows": run(NoVerb, 0, Into),

			"Values ValuesList ValuesFlat RowsToMap RowsToStruct": run(Get, 0, Into, Ignored),

			"LoadRelated QueryM2Mer.Add QueryM2Mer.Remove QueryM2Mer.Exist QueryM2Mer.Clear QueryM2Mer.Count": unread,
		},
	})
}
