package catalog

import "github.com/racevet/racevet/internal/schema"

// What gorm/gen generates is plain code around a DO and its fields, and is followed like the user's own.
func init() {
	gen := register(&Library{
		Paths: []string{"gorm.io/gen"}, Store: Table, ORM: schema.Gorm, Default: Step, KeyInline: true, Around: gormAround,
		Funcs: map[string]Func{
			"UseDB ReplaceDB ReplaceConnPool": {Action: Configure, Takes: []Clause{On}},
			"UseModel UseTable":               {Action: Configure, Takes: []Clause{From}},

			"Where": step(Where), "Or Not": step(WhereOther), "Select": step(Columns), "Omit": step(Omit),
			"Clauses Session": step(Options), "Scopes": step(Scopes), "Unscoped": step(Unscoped),

			"First Take Last": run(Get, MissIsError), "Find": run(Get, ManyRows), "FirstOrInit": run(Get, FillsMissing),
			"FirstOrCreate": run(Get, CreatesMissing), "Count": run(Get, Counts), "Scan": run(Get, 0, Into, Ignored),
			"FindInBatches": run(Get, Batches, Into, Ignored),
			"Pluck":         run(Get, 0, Columns, Into), "Rows": run(Get, 0), "Row": run(Get, MissIsError),

			"Create CreateInBatches": run(Insert, 0, Record, Ignored), "Save": run(Set, InsertsNew, Record),
			"Update": run(Set, 0, Assign), "UpdateColumn": run(Set, NoHooks, Assign),
			"UpdateSimple UpdateColumnSimple": run(Set, 0, AssignTerms),
			"Updates":                         run(Set, SkipsZero, Record), "UpdateColumns": run(Set, SkipsZero|NoHooks, Record),
			"Delete": run(Delete, 0, Model),

			"ResultInfo.Error": does(Outcome), "ResultInfo.RowsAffected": {Action: Outcome, Flags: Counts},
		},
	})
	register(&Library{
		Paths: []string{"gorm.io/gen/field"}, Store: Table, ORM: gen.ORM,
		Match: func(receiver, name string) (Func, bool) {
			if receiver == "" && name != "Or" && name != "Not" { // NewString(table, column) and its kin
				return step(Ignored, Columns, Ignored), true
			}
			return Func{Action: Term, Takes: []Clause{WhereOther}}, true
		},
		Funcs: withComparisons(map[string]Func{
			".And": {Action: Term, Takes: []Clause{Where}}, "Is": ofColumn("%s = ?"), "As Desc Asc WithTable": does(Step),
			"Add": ofColumn("%s + ?"), "Sub": ofColumn("%s - ?"), "Mul": ofColumn("%s * ?"), "Div": ofColumn("%s / ?"),
			"Value": ofColumn("?"), "Zero": ofColumn("0"), "Null": ofColumn("NULL"),
			"Sum": ofColumn("sum(%s)"), "Max": ofColumn("max(%s)"), "Min": ofColumn("min(%s)"), "Count": ofColumn("count(%s)"),
		}),
	})
}

// withComparisons adds the methods by which builders commonly compare a column.
func withComparisons(funcs map[string]Func) map[string]Func {
	for name, test := range map[string]string{
		"Eq": "= ?", "Neq": "!= ?", "Gt": "> ?", "Gte": ">= ?", "Lt": "< ?", "Lte": "<= ?",
		"In": "IN (?)", "Like": "LIKE ?", "IsNull": "IS NULL", "IsNotNull": "IS NOT NULL",
	} {
		funcs[name] = ofColumn("%s " + test)
	}
	return funcs
}
