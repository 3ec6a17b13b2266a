package catalog

import (
	"strings"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
)

// gormFuncs holds what both major versions share. Version 2 ignores Set("gorm:query_option", ...).
func gormFuncs() map[string]Func {
	return map[string]Func{
		"Begin BeginTx": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback), "Transaction": does(InTx),
		"Connection": does(Callback), ".G": step(On, Options),

		"Table": step(From, Ignored), "Model": step(Model), "Where": step(Where), "Or Not": step(WhereOther),
		"Select": step(Columns), "Omit": step(Omit), "Clauses Session": step(Options), "Scopes": step(Scopes),
		"Raw .Expr": step(Raw), "Unscoped": step(Unscoped), "Preload": step(Preload, Ignored), "Association": step(Related),
		"Attrs": step(IfMissing), "Assign": step(Always),
		".Assignments": step(Record), ".AssignmentColumns": step(Inserted),

		"First Take Last": run(Get, MissIsError, Into, Where),
		"Find":            run(Get, 0, Into, Where), "DB.Scan": run(Get, 0, Into, Ignored),
		"FindInBatches": run(Get, Batches, Into, Ignored),
		"FirstOrCreate": run(Get, CreatesMissing, Into, Where), "FirstOrInit": run(Get, FillsMissing, Into, Where),
		"Count": run(Get, Counts, Into), "Pluck": run(Get, 0, Columns, Into),
		"Rows": run(Get, 0), "Row": run(Get, MissIsError), "ScanRows": {Action: Scan, Takes: []Clause{On}},

		"Create CreateInBatches": run(Insert, 0, Record, Ignored),
		"Save":                   run(Set, InsertsNew, Record),
		"Updates":                run(Set, SkipsZero, Record, Ignored),
		"UpdateColumns":          run(Set, SkipsZero|NoHooks, Record, Ignored),
		"Update":                 run(Set, 0, Assign),
		"UpdateColumn":           run(Set, NoHooks, Assign),
		"Delete":                 run(Delete, 0, Model, Where),
		"Exec":                   run(NoVerb, 0, Raw),

		"DB.Error Association.Error": does(Outcome), "DB.RowsAffected": {Action: Outcome, Flags: Counts},

		// These work on another table than the model's.
		"Association.Find": run(Get, 0, Into, Where), "Association.Count": run(Get, Counts),
		"Association.Append": run(Insert, 0, Members), "Association.Replace": run(Insert, Relinks, Members),
		"Association.Delete Association.Clear": run(Delete, Unlinks, Members),

		"AutoMigrate": does(Outside),
		// These pick the hooks of an operation, and run none.
		methods("callbacks Callback", "Create Update Delete Row Raw"): does(Pure),
	}
}

// gormGenerics adds the interfaces that gorm.G gives. Their results are returned, not stored through an argument.
func gormGenerics(funcs map[string]Func) map[string]Func {
	for _, receiver := range []string{"CreateInterface.", "ChainInterface."} {
		funcs[receiver+"Count"] = run(Get, Counts)
		funcs[receiver+"Update"] = run(Set, Counts, Assign)
		funcs[receiver+"Updates"] = run(Set, SkipsZero|Counts, Record)
		funcs[receiver+"Delete"] = run(Delete, Counts)
		funcs[receiver+"Scopes"] = step(WhereOther)
		funcs[receiver+"Set"] = step(AssignPairs)
	}
	funcs["SetUpdateOnlyInterface.Update SetCreateOrUpdateInterface.Update"] = run(Set, Counts)
	funcs["ExecInterface.Scan"] = run(Get, 0, Into)
	return funcs
}

// gormChains says how version 2 chains: the first call on a session gives a handle that later calls change in place.
func gormChains(funcs map[string]Func) map[string]Func {
	for name, f := range byName(funcs) {
		if f.Action == Step && !strings.Contains(name, ".") && name != "Session" {
			f.Flags |= InPlace
			funcs["DB."+name] = f
		}
	}
	funcs["DB.Order DB.Limit DB.Offset DB.Joins DB.Group DB.Having DB.Distinct"] = query(NoVerb)
	funcs["DB.Session"] = Func{Action: Step, Flags: Copies, Takes: []Clause{Options}}
	funcs["DB.WithContext DB.Debug"] = Func{Action: Step, Flags: Copies}
	return funcs
}

// AllAssociations is the value of gorm's clause.Associations.
const AllAssociations = "~~~as~~~"

var gormAround = map[state.Verb]Around{
	Insert: {[]string{"BeforeSave", "BeforeCreate"}, []string{"AfterCreate", "AfterSave"}},
	Set:    {[]string{"BeforeSave", "BeforeUpdate"}, []string{"AfterUpdate", "AfterSave"}},
	Delete: {[]string{"BeforeDelete"}, []string{"AfterDelete"}},
}

var gormHooks = strings.Fields("BeforeSave BeforeCreate AfterCreate BeforeUpdate AfterUpdate AfterSave BeforeDelete AfterDelete AfterFind")

func init() {
	register(&Library{
		Paths: []string{"gorm.io/gorm", "gorm.io/gorm/clause"}, Store: Table, ORM: schema.Gorm, Default: Step, KeyInline: true,
		API:    API{"gorm", "DB.Clauses DB.Session DB.FirstOrCreate DB.UpdateColumns"},
		Misses: []string{"ErrRecordNotFound"}, Funcs: gormChains(gormGenerics(gormFuncs())), Hooks: gormHooks, Around: gormAround,
	})
	jinzhu := gormFuncs()
	for _, key := range []string{"First Take Last", "FirstOrCreate", "Create CreateInBatches", "Save"} {
		f := jinzhu[key]
		f.Flags |= OwnModel
		jinzhu[key] = f
	}
	jinzhu["DB.Find"] = run(Get, MissIsError|OwnModel, Into, Where)
	jinzhu["DB.FirstOrInit"] = run(Get, FillsMissing|OwnModel, Into, Where)
	jinzhu["Related"] = run(Get, MissIsError, Relative)
	jinzhu["Update"] = run(Set, SkipsZero|DropsZero|KeyInRecord, Assign)
	jinzhu["RollbackUnlessCommitted"] = does(Rollback)
	jinzhu["Updates"] = run(Set, SkipsZero|DropsZero|KeyInRecord, Record, Ignored)
	jinzhu["UpdateColumns"] = run(Set, SkipsZero|DropsZero|KeyInRecord|NoHooks, Record, Ignored)
	jinzhu["DB.Set"] = step(Ignored, Suffix)
	jinzhu["IsRecordNotFoundError RecordNotFound"] = does(IsMiss)
	register(&Library{
		Paths: []string{"github.com/jinzhu/gorm"}, Store: Table, ORM: schema.GormV1, Default: Step, KeyInline: true,
		API:    API{"gorm", "DB.RecordNotFound DB.NewScope DB.FirstOrCreate DB.UpdateColumns"},
		Misses: []string{"ErrRecordNotFound"}, Funcs: jinzhu, Hooks: gormHooks, Around: gormAround,
	})
}
