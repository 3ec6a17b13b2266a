package schema

import (
	"iter"
	"strings"
	"unicode"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// AllEngines holds every engine.
const AllEngines = Postgres | MySQL | SQLite

// Title names one engine for people.
func (e Engine) Title() string {
	return map[Engine]string{Postgres: "PostgreSQL", MySQL: "MySQL", SQLite: "SQLite"}[e]
}

// Each yields the members of the set.
func (e Engine) Each() iter.Seq[Engine] {
	return func(yield func(Engine) bool) {
		for engine := Postgres; engine <= SQLite; engine <<= 1 {
			if e&engine != 0 && !yield(engine) {
				return
			}
		}
	}
}

// admits reports whether what is written for e may be meant for the other engines. An empty set is one that is not known.
func (e Engine) admits(other Engine) bool { return e == 0 || other == 0 || e&other != 0 }

func pathWords(path string) []string {
	return strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return !unicode.IsLetter(r) })
}

var engineNames = map[string]Engine{
	"postgres": Postgres, "postgresql": Postgres, "pg": Postgres, "pgx": Postgres, "pgsql": Postgres, "psql": Postgres,
	"mysql": MySQL, "mariadb": MySQL, "sqlite": SQLite,
}

// otherEngines names the databases that racevet has no model of.
var otherEngines = strings.Fields("mssql sqlserver oracle clickhouse cassandra spanner")

// namedEngine returns the engine that a path names last, as in migrations/mysql, postgresdb or schema.sqlite3.sql.
func namedEngine(path string) Engine {
	var engine Engine
	for _, word := range pathWords(path) {
		if named, ok := engineNames[word]; ok {
			engine = named
		} else if named, ok := engineNames[strings.TrimSuffix(word, "db")]; ok {
			engine = named
		}
	}
	return engine
}

// EngineNamed returns the engine of a name such as "postgres" or "SQLite3"; 0 for any other text.
func EngineNamed(name string) Engine {
	return engineNames[strings.TrimSuffix(strings.ToLower(name), "3")]
}

// driverEngines returns the engine behind a database/sql driver, whose name may be a wrapper's: nrpostgres, sqlite3-extended.
// Of an unknown one it is at least known that it may be a server.
func driverEngines(driver string) Engine {
	for _, name := range []string{"sqlite", "mysql", "postgres", "pg"} {
		if strings.Contains(strings.ToLower(driver), name) {
			return engineNames[name]
		}
	}
	return Postgres | MySQL
}

// engineWords holds the types and options that only one engine has.
var engineWords = map[string]Engine{
	"bigserial": Postgres, "smallserial": Postgres, "timestamptz": Postgres, "jsonb": Postgres, "bytea": Postgres,
	"citext": Postgres, "tsvector": Postgres, "concurrently": Postgres, "nextval": Postgres,
	"gen_random_uuid": Postgres, "uuid_generate_v4": Postgres, "gist": Postgres, "gin": Postgres,
	"auto_increment": MySQL, "innodb": MySQL, "myisam": MySQL, "longtext": MySQL, "mediumtext": MySQL, "longblob": MySQL,
	"autoincrement": SQLite, "rowid": SQLite, "strftime": SQLite, "unixepoch": SQLite,
}

// spelling is what the DDL of a history shows of its engine.
type spelling struct {
	// sure comes from words of one engine. Backquotes and SERIAL, which two engines accept, give likely.
	sure, likely Engine
}

func (s *spelling) note(statement syntax.List) {
	statement.Walk(func(in syntax.List, i int) {
		switch n := in[i]; {
		case n.Quote == '`':
			s.likely |= MySQL | SQLite
		case n.Kind != syntax.Word, i == 0, in[i-1].Is(","): // These name a column.
		case n.Is("serial"):
			s.likely |= Postgres
		case in[i:].Starts("with time zone"), in[i:].Starts("as identity"):
			s.sure |= Postgres
		case in[i:].Starts("engine ="), in[i:].Starts("unique key"):
			s.sure |= MySQL
		default:
			s.sure |= engineWords[n.Text]
		}
	})
}

func (s spelling) engines() Engine {
	if s.sure != 0 {
		return s.sure
	}
	return s.likely
}
