package catalog

import (
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

// What jet generates is plain code, which makes a table and its columns, and is followed like the user's own.
func init() {
	register(&Library{
		Paths: []string{"github.com/go-jet/jet/"}, Store: Table, ORM: schema.Sqlx, Default: Step, Suffix: "Context",
		Misses: []string{"ErrNoRows"}, FuncsInVariables: true,
		Match: func(receiver, name string) (Func, bool) {
			if receiver == "" {
				return step(Columns), strings.HasSuffix(name, "Column")
			}
			return Func{Action: Term, Takes: []Clause{WhereOther}}, strings.HasSuffix(receiver, "Expression")
		},
		Funcs: map[string]Func{
			".NewTable": step(Ignored, From, Ignored), ".RawStatement": step(Raw),

			"SELECT": statement(Get, Columns), "INSERT": statement(Insert, Columns), "UPDATE": statement(Set, Columns), "DELETE": statement(Delete),
			"SelectStatement.FROM FOR DO_UPDATE": step(Parts), "WHERE .AND": step(Where), ".OR .NOT .EXISTS": step(WhereOther),
			"VALUES": step(Values), "MODEL MODELS": step(Record), "UpdateStatement.SET .SET ON_DUPLICATE_KEY_UPDATE": step(AssignTerms),
			"ON_CONFLICT": step(OnConflict), ".UPDATE .NO_KEY_UPDATE": step(ForUpdate), ".SHARE": step(ForShare), ".KEY_SHARE": does(Step),

			".Bool .Int .Int8 .Int16 .Int32 .Int64 .Uint8 .Uint16 .Uint32 .Uint64 .Float .Decimal .String .Text .UUID": does(Identity),
			".DateT .TimeT .TimestampT .TimestampzT .Json .Bytea":                                                      does(Identity),

			"EQ": ofColumn("%s = ?"), "NOT_EQ": ofColumn("%s != ?"), "IN": ofColumn("%s IN (?)"), "LIKE": ofColumn("%s LIKE ?"),
			"LT": ofColumn("%s < ?"), "LT_EQ": ofColumn("%s <= ?"), "GT": ofColumn("%s > ?"), "GT_EQ": ofColumn("%s >= ?"),
			"IS_NULL": ofColumn("%s IS NULL"), "IS_NOT_NULL": ofColumn("%s IS NOT NULL"),
			"IS_TRUE": ofColumn("%s = true"), "IS_FALSE": ofColumn("%s = false"),
			"AND": ofColumn("(%s) AND (?)"), "OR": ofColumn("(%s) OR (?)"),

			"SET": ofColumn("?"), "ADD": ofColumn("%s + ?"), "SUB": ofColumn("%s - ?"), "AS": ofColumn("%s AS %o"),
			".COUNT": term("count(*)"), ".SUM .SUMi .SUMf": term("sum(%s)"), ".MAX .MAXi .MAXf": term("max(%s)"),
			".LOWER": term("lower(%s)"), ".NOW": term("now()"),

			"Statement.Query": run(NoVerb, MissIsError, On, Into), "Statement.Exec Statement.Rows": run(NoVerb, 0, On), "Rows.Scan": does(Scan),
			methods("Queryable Executable DB", "Exec Query"): run(NoVerb, 0, Raw),
		},
	})
}
