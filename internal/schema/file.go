package schema

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// File is a file that may define tables, or one string of DDL from a Go file.
type File struct {
	// Path is a slash path relative to the module root.
	Path string
	Text string
	// Order ranks the strings of one Go package.
	Order int
	// Listed says that the user has named the file, or a folder above it, as a source of the schema.
	Listed bool

	// The rest is set only for Go code.

	// Call is set for a step that is a call of an ORM.
	Call *Call
	// Version is set for a step of a migration: its ID, or "0" where Order alone ranks it.
	Version string
	// Engines is set for a step that runs only on these.
	Engines Engine
	// Unlinked says that it was read without the package's imports, in case the program does not import the package.
	Unlinked bool
}

// withoutReread leaves out the unlinked reading of each package that the program does import.
func withoutReread(files []File) []File {
	linked := map[string]bool{}
	for _, f := range files {
		if isGo(f.Path) && !f.Unlinked {
			linked[path.Dir(f.Path)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.Unlinked && linked[path.Dir(f.Path)] })
}

func isSQL(name string) bool { return strings.EqualFold(path.Ext(name), ".sql") }

func isGo(name string) bool { return path.Ext(name) == ".go" }

var ddl = regexp.MustCompile(`(?i)\b(?:create\s+(?:(?:unique|temp|temporary|unlogged|or\s+replace)\s+)?|` +
	`alter\s+|drop\s+|rename\s+)(?:table|index)\s`)

// IsDDL reports cheaply whether a string may define or drop tables or keys.
func IsDDL(text string) bool {
	lower := strings.ToLower(text)
	return (strings.Contains(lower, "table") || strings.Contains(lower, "index")) && ddl.MatchString(text)
}

var (
	// downFile matches golang-migrate's x.down.sql, a down.sql or down/ of its own, and Flyway's undo files.
	downFile = regexp.MustCompile(`(?i)(?:^|[/._-])(?:down|rollback|undo)\.(?:\w+\.)?(?:sql|fizz)$|` +
		`(?:^|/)(?:down|revert|rollback)/[^/]*\.sql$|(?:^|/)U\d[\d._]*__[^/]*$`)
	// marker matches the markers of goose, sql-migrate, dbmate, Liquibase and tern. Its group is set where an up half starts.
	marker = regexp.MustCompile(`(?im)^[ \t]*--[ \t]*(?:((?:\+goose[ \t]+|\+migrate[ \t]+|migrate:)up\b|changeset[ \t]+\S+:)|` +
		`(?:\+goose[ \t]+|\+migrate[ \t]+|migrate:)down\b|-- create above / drop below).*$`)
)

// upText returns the text without its down halves, and whether it has a tool's markers.
// A tool that has markers goes by them alone: to goose, 02_lock_down.sql is a migration like any other.
func (f File) upText() (text string, marked bool) {
	markers := marker.FindAllStringSubmatchIndex(f.Text, -1)
	if markers == nil && downFile.MatchString(f.Path) {
		return "", false
	}
	var up strings.Builder
	start, inUp := 0, true
	for _, at := range markers {
		if inUp {
			up.WriteString(f.Text[start:at[0]] + "\n;")
		}
		start, inUp = at[1], at[2] >= 0
	}
	if inUp {
		up.WriteString(f.Text[start:])
	}
	// SQL that is pasted from a web page often has no-break spaces.
	return strings.ReplaceAll(up.String(), "\u00a0", " "), markers != nil
}

var (
	// tableSlot matches {{users}}, which a program replaces by that table's full name.
	tableSlot = regexp.MustCompile(`\{\{(\w+)\}\}([^\w.]|$)`)
	// placeholder matches what a migration tool fills in, such as a schema's name: {{ .Schema }} or ${prefix}.
	placeholder = regexp.MustCompile(`\{\{[^{}]*\}\}|\$\{[\w.:-]+\}`)
)

// withHoles marks the parts of the text that are filled in when it is run.
func withHoles(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return placeholder.ReplaceAllString(tableSlot.ReplaceAllString(text, "$1$2"), sqltext.Hole)
}
