package catalog

import "github.com/racevet/racevet/internal/schema"

// GroupTag is the key of the struct tag that lists the groups of a field, for InGroups and OutsideGroups.
const GroupTag = "fieldtag"

func init() {
	upserting := func(how Clause) Func {
		f := query(Insert, From, Record)
		f.Implies = how
		return f
	}
	register(&Library{
		Paths: []string{"github.com/huandu/go-sqlbuilder"}, Store: Table, ORM: schema.Sqlx, Default: Step,
		Match: func(receiver, _ string) (Func, bool) {
			return Func{Action: Term, Takes: []Clause{WhereOther}}, receiver == "Cond"
		},
		Funcs: map[string]Func{
			"NewSelectBuilder": query(Get), "NewUpdateBuilder": query(Set), "NewInsertBuilder": query(Insert), "NewDeleteBuilder": query(Delete),
			"Select SelectMore": query(Get, Columns), "Update": query(Set, From, Ignored), "DeleteFrom": query(Delete, From, Ignored),
			"InsertInto": query(Insert, From), "InsertIgnoreInto": query(Insert, From, Conflict), "ReplaceInto": query(Insert, From, Overwrite),
			"Struct.SelectFrom": query(Get, From), "Struct.Update": query(Set, From, Record), "Struct.InsertInto": query(Insert, From, Record),
			"Struct.InsertIgnoreInto": upserting(Conflict), "Struct.ReplaceInto": upserting(Overwrite),
			"Struct.WithTag": step(InGroups), "Struct.WithoutTag": step(OutsideGroups),
			"Struct.UpdateForTag": query(Set, From, InGroups, Record), "Struct.InsertIntoForTag": query(Insert, From, InGroups, Record),
			"Flavor.Quote .Escape": does(Identity), "Union UnionAll": step(Prepared, Ignored),
			"Clone": {Action: Step, Flags: Copies | InPlace},

			"From": step(From, Ignored), "Where": step(Where), "Cols": step(Columns), "InsertBuilder.Values": step(Values),
			"Set SetMore": step(AssignTerms), "ForUpdate": step(ForUpdate), "ForShare": step(ForShare), "SQL": step(Suffix),
			".Raw": step(Raw),

			"Equal E EQ": term("%s = ?"), "NotEqual NE NEQ": term("%s != ?"), "In": term("%s IN (?)"),
			"GreaterThan G GT": term("%s > ?"), "GreaterEqualThan GE GTE": term("%s >= ?"),
			"LessThan L LT": term("%s < ?"), "LessEqualThan LE LTE": term("%s <= ?"),
			"IsNull": term("%s IS NULL"), "IsNotNull": term("%s IS NOT NULL"), "And": {Action: Term, Takes: []Clause{Where}},

			"Assign": term("?"), "Incr": term("%s + 1"), "Decr": term("%s - 1"),
			"UpdateBuilder.Add": term("%s + ?"), "Sub": term("%s - ?"), "Mul": term("%s * ?"), "Div": term("%s / ?"),
		},
	})
}
