package catalog

import (
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

// EntBuilders lists what ent appends to an entity's name to name its other types. None is the end of a later one.
var EntBuilders = []string{
	"Client", "Query", "Select", "GroupBy", "CreateBulk", "Create", "UpsertOne", "UpsertBulk", "UpdateOne", "Update", "DeleteOne", "Delete",
}

// Ent describes the code that ent generates in the user's module, so it has no path. A receiver is
// given as Entity, as the suffix of a builder's name with Entity before it, or else as it is.
// The functions that are named after a field or an edge are a Step, which the engine completes.
var Ent = register(&Library{
	Store: Table, ORM: schema.Sqlx, Default: Step, Transactions: []string{"Tx"},
	Match: func(receiver, name string) (Func, bool) {
		if receiver == "config" || receiver == "txDriver" { // the sql/execquery feature
			return SQL.Lookup("DB", name), true
		}
		f, ok := entFuncs[receiver+"."+strings.TrimSuffix(name, "X")] // an X panics instead of returning the error
		return f, ok
	},
	Funcs: map[string]Func{
		"Client.Tx Client.BeginTx": does(Begin), "Tx.Commit": does(Commit), "Tx.Rollback": does(Rollback),
		".IsNotFound": does(IsMiss), ".IsConstraintError .IsValidationError .IsNotSingular .IsNotLoaded": does(Pure),

		"EntityClient.Query": query(Get), "EntityClient.Create EntityClient.CreateBulk": query(Insert),
		"EntityClient.MapCreateBulk": query(Insert), "EntityClient.Update": query(Set), "EntityClient.Delete": query(Delete),
		"EntityClient.UpdateOne EntityClient.UpdateOneID Entity.Update": query(Set, WhereKey),
		"EntityClient.DeleteOne EntityClient.DeleteOneID":               query(Delete, WhereKey),

		"Where": step(Where), "Modify": step(WhereOther), "ForUpdate": step(ForUpdate), "ForShare": step(ForShare),
		"EntityQuery.Select Aggregate": step(Columns), "EntityQuery.Clone": {Action: Step, Flags: Copies | InPlace},
		"OnConflict": step(OnConflict, Ignored), "OnConflictColumns": step(OnConflict), "UpdateNewValues": step(Overwrite),
	},
})

var entFuncs = byName(map[string]Func{
	"EntityClient.Get":                    run(Get, MissIsError, WhereKey),
	"EntityQuery.Only EntityQuery.OnlyID": run(Get, MissIsError), "EntityQuery.First EntityQuery.FirstID": run(Get, MissIsError),
	"EntityQuery.All EntityQuery.IDs": run(Get, 0), "EntityQuery.Count EntityQuery.Exist": run(Get, Counts),

	"EntitySelect.Scan EntityGroupBy.Scan selector.Scan":                run(Get, 0, Into),
	"selector.Int selector.Float64 selector.String selector.Bool":       run(Get, MissIsError),
	"selector.Ints selector.Float64s selector.Strings selector.Bools":   run(Get, 0),
	"EntityCreate.Save EntityCreate.Exec EntityUpsertOne.Exec":          run(Insert, 0),
	"EntityCreateBulk.Save EntityCreateBulk.Exec EntityUpsertBulk.Exec": run(Insert, 0),
	"EntityUpsertOne.ID":                        run(Insert, 0),
	"EntityUpdate.Save EntityUpdate.Exec":       run(Set, Counts),
	"EntityUpdateOne.Save EntityUpdateOne.Exec": run(Set, MissIsError),
	"EntityDelete.Exec":                         run(Delete, Counts), "EntityDeleteOne.Exec": run(Delete, MissIsError),
})

// EntPredicates maps the suffixes of a field's predicates to the SQL that follows the column.
var EntPredicates = map[string]string{
	"": "= ?", "EQ": "= ?", "EqualFold": "= ?", "NEQ": "!= ?", "GT": "> ?", "GTE": ">= ?", "LT": "< ?", "LTE": "<= ?",
	"In": "IN (?)", "NotIn": "NOT IN (?)", "IsNil": "IS NULL", "NotNil": "IS NOT NULL",
	"Contains": "LIKE ?", "ContainsFold": "LIKE ?", "HasPrefix": "LIKE ?", "HasSuffix": "LIKE ?",
}
