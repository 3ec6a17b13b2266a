package schema

import (
	"strings"
	"unicode"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

var engineNames = map[string]Engine{
	"postgres": Postgres, "postgresql": Postgres, "pg": Postgres, "pgx": Postgres, "pgsql": Postgres, "psql": Postgres,
	"mysql": MySQL, "mariadb": MySQL, "sqlite": SQLite,
}

// namedEngine returns the engine that a path names last, as in migrations/mysql or schema.sqlite3.sql.
func namedEngine(path string) Engine {
	var engine Engine
	for word := range strings.FieldsFuncSeq(strings.ToLower(path), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if named, ok := engineNames[word]; ok {
			engine = named
		}
	}
	return engine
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
