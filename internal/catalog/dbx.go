package catalog

import (
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

func init() {
	register(&Library{
		Paths: []string{"github.com/pocketbase/dbx", "github.com/go-ozzo/ozzo-dbx"}, Store: Table, ORM: schema.Dbx, Default: Step,
		API:          API{"dbx", "DB.Transactional SelectQuery.AndWhere Query.Bind"},
		Transactions: []string{"Tx"}, KeyInline: true,
		Markup: strings.NewReplacer("{{", `"`, "}}", `"`, "[[", "", "]]", "", "{:", ":", "}", ""),
		Funcs: map[string]Func{
			"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback), "Transactional TransactionalContext": does(InTx),

			"NewQuery": query(NoVerb, Raw), "Query.Bind": step(Arguments), "Select": query(Get, Columns),
			"Insert": query(Insert, From, Record), "Upsert": query(Insert, From, Record, Overwrite),
			"Update": query(Set, From, Record, Where), "Delete": query(Delete, From, Where), "Model": query(NoVerb, Record),

			"From": step(From, Ignored), "AndSelect": step(Columns), "Exclude": step(Omit), "PostFragment": step(Suffix),
			"Where AndWhere .And .Enclose": step(Where), ".NewExp": step(Raw), ".In": step(WhereIn),
			"OrWhere .Or .Not .NotIn .Like .NotLike .OrLike .OrNotLike .Exists .NotExists .Between .NotBetween": step(WhereOther),

			"One Row": run(NoVerb, MissIsError, Into), "All Column": run(NoVerb, 0, Into), "Execute Rows": run(NoVerb, 0),
			"SelectQuery.Model": run(Get, MissIsError, WhereKey, Into),
			"ModelQuery.Insert": run(Insert, 0, Columns), "ModelQuery.Update": run(Set, 0, Columns), "ModelQuery.Delete": run(Delete, 0),
			"ScanStruct ScanMap": does(Scan),
		},
	})
}
