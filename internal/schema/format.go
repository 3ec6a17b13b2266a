package schema

// Every format is restated as SQL, so that one reader applies them all.

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/schema/fizz"
	"github.com/racevet/racevet/internal/schema/liquibase"
)

type format uint8

const (
	sqlFormat format = iota
	fizzFormat
	liquibaseFormat
	// foreignFormat is a language that is not read. It only shows that a table has a schema.
	foreignFormat
)

var formats = map[string]format{
	".sql": sqlFormat, ".fizz": fizzFormat,
	".xml": liquibaseFormat, ".yaml": liquibaseFormat, ".yml": liquibaseFormat, ".json": liquibaseFormat,
	".hcl": foreignFormat, ".prisma": foreignFormat,
	".rb": foreignFormat, ".py": foreignFormat, ".php": foreignFormat, ".js": foreignFormat, ".ts": foreignFormat,
}

// formatOf takes a name that it does not know for SQL: a Go file's string, or a file that the user has listed.
func formatOf(name string) format { return formats[strings.ToLower(path.Ext(name))] }

var schemaPath = regexp.MustCompile(`(?i)migrat|schema|change-?(?:log|set)|liquibase|database|alembic|` +
	`(?:^|[/._-])(?:db|ddl|sql)(?:$|[/._-])`)

// IsSchemaFolder reports whether a folder's name says that it holds migrations.
func IsSchemaFolder(name string) bool { return schemaPath.MatchString(name) || namedEngine(name) != 0 }

// MayDefine reports whether a file is worth opening. Formats with many other uses count only where the path speaks of a schema.
func MayDefine(name string) bool {
	f, known := formats[strings.ToLower(path.Ext(name))]
	return known && (f == sqlFormat || f == fizzFormat || schemaPath.MatchString(name))
}

// foreignTable matches how Atlas, Prisma, Rails, Alembic, Django, Laravel and Knex start a table.
var foreignTable = regexp.MustCompile(`(?m)^(?:table "|model \w+ \{)|\b(?:create_table|createTable|CreateModel|Schema::create)\b`)

// opens reports whether the start of a file is that of the format.
func (f format) opens(start []byte) bool {
	switch f {
	case liquibaseFormat:
		return liquibase.IsChangelog(start)
	case foreignFormat:
		return foreignTable.Match(start)
	}
	return true
}

// Unreadable is a file that defines tables and could not be read.
type Unreadable struct {
	File
	// Cause says why it does not parse. It is nil for a file in a foreign format.
	Cause error
}

// Broken lists the changelogs and fizz migrations among files that do not parse.
func Broken(files []File) []Unreadable {
	_, broken, _ := liquibaseSteps(files)
	for _, f := range files {
		if formatOf(f.Path) != fizzFormat {
			continue
		}
		if _, err := fizzSteps(f); err != nil {
			broken = append(broken, Unreadable{f, err})
		}
	}
	return broken
}

// restate turns files into steps. It also returns those that are in a foreign format, or are broken.
func restate(files []File, modelOf func(Struct) *Model) (steps []*step, unread []Unreadable) {
	steps, unread, included := liquibaseSteps(files)
	for _, f := range files {
		switch format := formatOf(f.Path); {
		case included[f.Path], format == liquibaseFormat:
		case format == foreignFormat:
			unread = append(unread, Unreadable{File: f})
		case format == fizzFormat:
			restated, err := fizzSteps(f)
			if steps = append(steps, restated...); err != nil {
				unread = append(unread, Unreadable{f, err})
			}
		case f.Call == nil:
			steps = append(steps, newStep(f))
		case f.Call.isStep():
			// Outside a migration a model is synced at every start, which Database reads from its tags.
			if s := newStep(f); s.version != nil || f.Call.Action != Sync {
				s.model = modelOf(f.Call.Model)
				steps = append(steps, s)
			}
		}
	}
	return steps, unread
}

var fizzDialects = map[Engine]string{Postgres: "postgres", MySQL: "mysql", SQLite: "sqlite3"}

// fizzSteps gives one step for each engine if the file's template tells them apart.
func fizzSteps(f File) ([]*step, error) {
	source := newStep(f)
	source.managed = true
	var steps []*step
	for engine := range AllEngines.Each() {
		if !source.engines.admits(engine) {
			continue
		}
		text, err := fizz.ToSQL(source.Text, fizzDialects[engine])
		if err != nil {
			return nil, err
		}
		s := *source
		s.Text, s.engines = text, engine
		steps = append(steps, &s)
	}
	if slices.ContainsFunc(steps, func(s *step) bool { return s.Text != steps[0].Text }) {
		return steps, nil
	}
	source.Text = steps[0].Text
	return []*step{source}, nil
}

// liquibaseSteps follows each changelog that no other includes.
func liquibaseSteps(files []File) (steps []*step, broken []Unreadable, included map[string]bool) {
	texts, listed := map[string]string{}, map[string]bool{}
	var changelogs []string
	for _, f := range files {
		if texts[f.Path], listed[f.Path] = f.Text, f.Listed; formatOf(f.Path) == liquibaseFormat {
			changelogs = append(changelogs, f.Path)
		}
	}
	read := liquibase.Read(changelogs, texts)
	for _, name := range slices.Sorted(maps.Keys(read.Broken)) {
		broken = append(broken, Unreadable{File{Path: name, Text: texts[name]}, read.Broken[name]})
	}
	for i, change := range read.Changes {
		s := newStep(File{Path: change.Root, Text: change.SQL, Listed: listed[change.Root]})
		s.version, s.managed = append(s.version, []string{strconv.Itoa(i)}), true
		if change.DBMS != "" {
			s.engines = dbmsEngines(change.DBMS)
		}
		if change.DBMS == "" || s.engines != 0 {
			steps = append(steps, s)
		}
	}
	return steps, broken, read.Included
}

// dbmsEngines reads a list such as "postgresql, h2" or "!mysql".
func dbmsEngines(list string) Engine {
	var named, excluded Engine
	namesAny := false
	for name := range strings.SplitSeq(strings.ToLower(strings.ReplaceAll(list, " ", "")), ",") {
		if other, negated := strings.CutPrefix(name, "!"); negated {
			excluded |= engineNames[other]
		} else if name != "all" {
			named, namesAny = named|engineNames[name], true
		}
	}
	if !namesAny {
		named = AllEngines
	}
	return named &^ excluded
}
