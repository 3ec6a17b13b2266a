package schema

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is a .sql file, or one string of DDL from a Go file.
type File struct {
	// Path is a slash path relative to the module root.
	Path string
	Text string
	// Order ranks the strings of one Go file.
	Order int
}

// Decode returns the text of a .sql file in UTF-8 or, after a byte order mark, UTF-16.
func Decode(data []byte) string {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return "" // These decoders replace bad input instead of failing.
	}
	return string(text)
}

var ddl = regexp.MustCompile(`(?i)\b(?:create\s+(?:(?:unique|temp|temporary|unlogged|or\s+replace)\s+)?|alter\s+|drop\s+|rename\s+)(?:table|index)\s`)

// IsDDL reports cheaply whether a string may define or drop tables or keys.
func IsDDL(text string) bool {
	lower := strings.ToLower(text)
	return (strings.Contains(lower, "table") || strings.Contains(lower, "index")) && ddl.MatchString(text)
}

var (
	// downFile matches golang-migrate's x.down.sql, a down.sql or down/ of its own, and Flyway's undo files.
	downFile = regexp.MustCompile(`(?i)(?:^|[/._-])(?:down|rollback|undo)\.(?:\w+\.)?sql$|(?:^|/)(?:down|revert|rollback)/[^/]*\.sql$|(?:^|/)U\d[\d._]*__[^/]*$`)
	// half matches the markers of goose, sql-migrate, dbmate and tern. Its group is set for an up half.
	half = regexp.MustCompile(`(?im)^[ \t\x{FEFF}]*--[ \t]*(?:(?:\+goose[ \t]+|\+migrate[ \t]+|migrate:)(?:(up)|down)\b|-- create above / drop below).*$`)
)

// upText returns the text without its down halves.
func (f File) upText() string {
	if downFile.MatchString(f.Path) {
		return ""
	}
	var up strings.Builder
	start, inUp := 0, true
	for _, marker := range half.FindAllStringSubmatchIndex(f.Text, -1) {
		if inUp {
			up.WriteString(f.Text[start:marker[0]] + "\n;")
		}
		start, inUp = marker[1], marker[2] >= 0
	}
	if inUp {
		up.WriteString(f.Text[start:])
	}
	return up.String()
}

// versionPrefix matches 001_x, 20240101-x, V1_2__x, v10.go and 0.12.
var versionPrefix = regexp.MustCompile(`^[Vv]?(\d+(?:[._-]\d+)*)(?:$|[._-])`)

func version(name string) []string {
	match := versionPrefix.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	return strings.FieldsFunc(match[1], func(r rune) bool { return r < '0' || r > '9' })
}

// A step is a file with its place in a history.
type step struct {
	File
	// dir is the history's folder: the file's own, less the folders that only number or sort migrations.
	dir string
	// version is empty for a file that is no numbered migration.
	version [][]string
}

func newStep(f File) step {
	s := step{File: f, dir: path.Dir(f.Path)}
	if v := version(path.Base(f.Path)); v != nil {
		s.version = [][]string{v}
	}
	for {
		name := path.Base(s.dir)
		if v := version(name); v != nil {
			s.version = slices.Insert(s.version, 0, v)
		} else if name != "up" {
			return s
		}
		s.dir = path.Dir(s.dir)
	}
}

// compareSteps puts base schemas first, then migrations by number, then Flyway's repeatable ones.
func compareSteps(a, b step) int {
	return cmp.Or(
		cmp.Compare(a.phase(), b.phase()),
		slices.CompareFunc(a.version, b.version, func(a, b []string) int { return slices.CompareFunc(a, b, compareNumbers) }),
		cmp.Compare(a.Path, b.Path),
		cmp.Compare(a.Order, b.Order),
	)
}

func (s step) phase() int {
	if strings.HasPrefix(path.Base(s.Path), "R__") {
		return 1
	}
	return 0
}

func compareNumbers(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
