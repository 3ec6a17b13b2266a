package catalog

import (
	"regexp"
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

// What sqlboiler generates is followed like the user's own code, but for the three writes of a record,
// which put their SQL together by reflection. Those are known by their shape.

func boilerPaths(packages ...string) (paths []string) {
	for _, pkg := range packages {
		paths = append(paths, "github.com/aarondl/sqlboiler/"+pkg, "github.com/volatiletech/sqlboiler/"+pkg)
	}
	return paths
}

var boiler = register(&Library{
	Paths: boilerPaths("boil", "queries", "queries/qm"), Store: Table, ORM: schema.Sqlx, Default: Pure, Suffix: "Context",
	Funcs: map[string]Func{
		".BeginTx .Begin": does(Begin), ".Infer .Greylist .None": does(Step), ".Whitelist": step(Columns), ".Blacklist": step(Omit),

		".From": statement(Get, From), ".Select": step(Columns), ".Raw .SQL": step(Raw), ".For": step(Suffix),
		".Where .And .WhereIn .AndIn": step(Where), ".Or .Or2 .OrIn .WhereNotIn .AndNotIn .Expr": step(WhereOther, Ignored),

		".Apply":     {Action: Configure, Takes: []Clause{Parts}},
		".SetCount":  {Action: Configure, Takes: []Clause{Columns}, Template: "count(*)"},
		".SetUpdate": {Action: Configure, Verb: Set, Takes: []Clause{Record}},
		".SetDelete": {Action: Configure, Verb: Delete},

		"Query.Bind Query.BindP": run(NoVerb, MissIsError, On, Into), "Query.BindG": run(NoVerb, MissIsError, Into),
		"Query.Exec Query.Query": run(NoVerb, 0, On), "Query.QueryRow": run(NoVerb, MissIsError, On),
	},
	Match: func(receiver, name string) (Func, bool) {
		return SQL.Lookup("DB", name), strings.HasSuffix(receiver, "Executor") || strings.HasSuffix(receiver, "Transactor")
	},
})

var (
	boilerWrites = map[string]Func{
		"Insert": run(Insert, 0, On, From, Record, Parts),
		"Update": run(Set, Counts|ByKey, On, From, Record, Parts),
		"Upsert": run(Insert, 0, On, From, Record, Conflict),
	}
	boilerTable = regexp.MustCompile("^(?:INSERT INTO|UPDATE) (\\S+) |^([\"`][^ ]+[\"`])$")
)

// BoilerWrite describes a generated method, given the package of its boil.Columns parameter. It takes the handle,
// then the table, the record and its own other arguments.
func BoilerWrite(name, columnsPackage string) (Func, bool) {
	f, ok := boilerWrites[name]
	f.Library = boiler
	return f, ok && LibraryOf(columnsPackage) == boiler
}

// BoilerTable is the table that a constant of such a method names, or "".
func BoilerTable(text string) string {
	if match := boilerTable.FindStringSubmatch(text); match != nil {
		return match[1] + match[2]
	}
	return ""
}

func init() {
	// Both packages have a Where. This one takes a column, an operator and a value.
	register(&Library{Paths: boilerPaths("queries/qmhelper"), Store: Table, ORM: schema.Sqlx, Default: Step, Funcs: map[string]Func{
		".Where": term("%s %o ?"), ".WhereIsNull": term("%s IS NULL"), ".WhereIsNotNull": term("%s IS NOT NULL"),
		".WhereNullEQ": step(WhereOther, Ignored),
	}})
}
