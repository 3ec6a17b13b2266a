package schema

// Each library spells Go names as columns in its own way. Names are compared by Canon, so the
// differences show only in messages and printed DDL. The module in mirror/ tests each against its library.

import (
	"regexp"
	"strings"

	"github.com/jinzhu/inflection"
)

// Mapper is a rule that spells a Go name in SQL.
type Mapper uint8

// The mappers.
const (
	DefaultMapper Mapper = iota // the library's own
	SameMapper                  // keeps the name
	GonicMapper                 // xorm's, which keeps initialisms together
)

// Rule is how one kind of name is made.
type Rule struct {
	Mapper Mapper
	// Prefix and Suffix hold a sqltext.Hole where they are set at run time.
	Prefix, Suffix string
}

// Naming is how a program has told its ORM to name things. The zero value is the library's default.
type Naming struct {
	Tables, Columns Rule
	Singular        bool
	// Replace holds pairs of old and new text, applied to a Go name first.
	Replace []string
}

// Table returns the table of a type that does not name its own.
func (n Naming) Table(orm ORM, typeName string) string {
	name := n.spell(orm, n.Tables.Mapper, typeName)
	if !n.Singular && !dialects[orm].singular {
		name = inflection.Plural(name)
	}
	return n.Tables.Prefix + name + n.Tables.Suffix
}

// Column returns the column of a field whose tag does not name one.
func (n Naming) Column(orm ORM, field string) string {
	return n.Columns.Prefix + n.spell(orm, n.Columns.Mapper, field) + n.Columns.Suffix
}

func (n Naming) spell(orm ORM, mapper Mapper, name string) string {
	if len(n.Replace) > 0 && len(n.Replace)%2 == 0 {
		name = strings.NewReplacer(n.Replace...).Replace(name)
	}
	switch mapper {
	case SameMapper:
		return name
	case GonicMapper:
		return splitWords(name, startsGonicWord)
	}
	return dialects[orm].spell(name)
}

// neighbours is a capital letter's surroundings. A side is 0 at that end of the name.
type neighbours struct{ before, after byte }

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// splitWords puts a name in lower case, with an underscore before each later capital that starts a word.
func splitWords(name string, startsWord func(neighbours) bool) string {
	var out []byte
	padded := name + "\x00"
	for i := range len(name) {
		if i > 0 && isUpper(name[i]) && startsWord(neighbours{name[i-1], padded[i+1]}) {
			out = append(out, '_')
		}
		out = append(out, name[i])
	}
	return strings.ToLower(string(out))
}

// letterSnake is the default of xorm and beego: UserID is user_i_d.
func letterSnake(name string) string { return splitWords(name, func(neighbours) bool { return true }) }

func startsGonicWord(n neighbours) bool {
	return !isUpper(n.before) || (n.after != 0 && !isUpper(n.after))
}

// bunSnake is that of bun and go-pg: UserIDs is user_i_ds, and PlanB is planb.
func bunSnake(name string) string {
	return splitWords(name, func(n neighbours) bool { return n.after != 0 && (isLower(n.before) || isLower(n.after)) })
}

// dbxSnake keeps all capitals together: HTTPPort is httpport.
func dbxSnake(name string) string {
	return splitWords(name, func(n neighbours) bool { return !isUpper(n.before) && n.before != '_' })
}

// gormInitialisms are each made one word first. An earlier one wins: HTTPS is HTTP and S.
var gormInitialisms = func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq(`API ASCII CPU CSS DNS EOF GUID HTML HTTP ID IP JSON LHS QPS RAM RHS RPC
		SLA SMTP SSH TLS TTL UID UI UUID URI URL UTF8 VM XML XSRF XSS`) {
		pairs = append(pairs, word, word[:1]+strings.ToLower(word[1:]))
	}
	return strings.NewReplacer(pairs...)
}()

// gormSnake is that of both versions of gorm: LastIPv4 is last_ipv4.
func gormSnake(name string) string {
	return splitWords(gormInitialisms.Replace(name), func(n neighbours) bool {
		if n.after == 0 {
			return !isUpper(n.before)
		}
		inCapitals := isUpper(n.before) && (isUpper(n.after) || isDigit(n.after))
		return !inCapitals && n.before != '_' && n.after != '_'
	})
}

var (
	wordStart       = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)
	afterInitialism = regexp.MustCompile(`(\p{Lu})(\p{Lu}(?:\p{Ll}{2}|[a-rt-z]))`)
)

// snake spells a name as people do: UserIDs is user_ids, and HTTPPort is http_port.
// It serves the libraries that leave table names to the program, and stands in for the inflectors of pop and ent.
func snake(name string) string {
	name = afterInitialism.ReplaceAllString(name, "${1}_$2")
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}
