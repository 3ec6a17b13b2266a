package catalog

import "github.com/racevet/racevet/internal/schema"

// gormFuncs holds what both major versions share. Version 2 ignores Set("gorm:query_option", ...).
func gormFuncs() map[string]Func {
	return map[string]Func{
		"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback), "Transaction": does(InTx),
		"Connection": does(Callback), ".G": step(On, Options),

		"Table": step(From, Ignored), "Model": step(Model), "Where": step(Where), "Or Not": step(WhereOther),
		"Select": step(Columns), "Omit": step(Omit), "Clauses Session": step(Options), "Scopes": step(Scopes),
		"Raw .Expr": step(Raw),

		"First Take Last":  run(Get, MissIsError, Into, Where),
		"Find FirstOrInit": run(Get, 0, Into, Where), "DB.Scan FindInBatches": run(Get, 0, Into, Ignored),
		"FirstOrCreate": run(Get, CreatesMissing, Into, Where),
		"Count":         run(Get, Counts, Into), "Pluck": run(Get, 0, Columns, Into),
		"Rows": run(Get, 0), "Row": run(Get, MissIsError), "ScanRows": {Action: Scan, Takes: []Clause{On, Into}},

		"Create CreateInBatches": run(Insert, 0, Record, Ignored),
		"Save":                   run(Set, InsertsNew, Record),
		"Updates UpdateColumns":  run(Set, SkipsZero, Record, Ignored),
		"Update UpdateColumn":    run(Set, 0, Assign),
		"Delete":                 run(Delete, 0, Model, Where),
		"Exec":                   run(NoVerb, 0, Raw),

		"DB.Error": does(Outcome), "DB.RowsAffected": {Action: Outcome, Flags: Counts},
		"AutoMigrate": does(Outside),
	}
}

func init() {
	register(&Library{
		Paths: []string{"gorm.io/gorm", "gorm.io/gorm/clause"}, Store: Table, ORM: schema.Gorm, Default: Step, KeyInline: true,
		Misses: []string{"ErrRecordNotFound"}, Funcs: gormFuncs(),
	})
	jinzhu := gormFuncs()
	jinzhu["DB.Set"] = step(Ignored, Suffix)
	jinzhu["IsRecordNotFoundError RecordNotFound"] = does(IsMiss)
	register(&Library{
		Paths: []string{"github.com/jinzhu/gorm"}, Store: Table, ORM: schema.Gorm, Default: Step, KeyInline: true,
		Misses: []string{"ErrRecordNotFound"}, Funcs: jinzhu,
	})
}
