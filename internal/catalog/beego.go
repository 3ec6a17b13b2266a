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

			"Read": run(Get, MissIsError, Example, Ignored), "ReadForUpdate": run(Get, MissIsError, Example, ForUpdate),
			"Insert": run(Insert, 0, Record), "InsertOrUpdate": run(Insert, 0, Record, Conflict),
			"InsertMulti": run(Insert, Counts, Ignored, Record),
			"Update":      run(Set, Counts|ByKey, Record, Columns), "Delete": run(Delete, Counts|ByKey, Model, Ignored),

			"QueryTable": step(From), "Filter": step(WhereField), "Exclude SetCond FilterRaw": step(WhereOther, Ignored),
			"ForUpdate": step(ForUpdate), ".ColValue": does(Amount),

			"One": run(Get, MissIsError, Into, Columns), "All": run(Get, 0, Into, Columns),
			"QuerySeter.Count QuerySeter.Exist": run(Get, Counts),
			"QuerySeter.Update":                 run(Set, Counts, Record),
			"QuerySeter.Delete":                 run(Delete, Counts),

			"Raw": step(Raw), "SetArgs": step(Arguments), "RawSeter.Exec": run(NoVerb, 0), "RawPreparer.Exec": run(NoVerb, 0, Arguments),
			"QueryRow": run(NoVerb, MissIsError, Into), "QueryRows": run(NoVerb, 0, Into),

			"Values ValuesList ValuesFlat RowsToMap RowsToStruct": run(Get, 0, Into, Ignored),

			"ReadOrCreate LoadRelated QueryM2Mer.Add QueryM2Mer.Remove QueryM2Mer.Exist QueryM2Mer.Clear QueryM2Mer.Count": unread,
		},
	})

}
