package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/DataDog/go-sqllexer"
)

// A scanner yields flat tokens. go-sqllexer reads literals. It glues ?, !, / and quotes to
// the names and operators beside them (n>? is two tokens there), so those are cut here.
type scanner struct {
	rest string
	// last is the byte before rest.
	last byte
	// questions counts the ? placeholders so far.
	questions int
	// backquotes says that a `name` was seen, so strings are MySQL's.
	backquotes bool
	// flatComments says that a comment was seen that closes only if comments do not nest.
	flatComments bool
	// delimiter is what a MySQL DELIMITER line has set.
	delimiter string
}

var (
	// wrappedName matches SQLite's [name], and dbx's [[column]] and {{table}}.
	wrappedName = regexp.MustCompile(`^(?:\[\[[\w.]+\]\]|\{\{[\w.]+\}\}|\[[\pL_][\pL\d_ ]*\])`)
	dbxParam    = regexp.MustCompile(`^\{:\w+\}`)
	longSymbols = strings.Fields("->> #>> <=> :: := <= >= <> != == || && -> #> #- @> <@ @@ ?? << >> =>")
)

func (s *scanner) advance(n int) string {
	text := s.rest[:n]
	if s.rest = s.rest[n:]; n > 0 {
		s.last = text[n-1]
	}
	return text
}

func (s *scanner) peek(i int) byte {
	if i < len(s.rest) {
		return s.rest[i]
	}
	return 0
}

func (s *scanner) lex(dialect sqllexer.DBMSType) *sqllexer.Token {
	return sqllexer.New(s.rest, sqllexer.WithDBMS(dialect)).Scan()
}

func (s *scanner) line() string {
	return s.advance(span(s.rest, func(c byte) bool { return c != '\n' && c != '\r' }))
}

func (s *scanner) skipBlanks() {
	for {
		switch c := s.peek(0); {
		case s.rest == "":
			return
		case c <= ' ':
			s.advance(1)
		case strings.HasPrefix(s.rest, "\uFEFF"):
			s.rest = s.rest[len("\uFEFF"):]
		case strings.HasPrefix(s.rest, "--"):
			s.line()
		case strings.HasPrefix(s.rest, "/*"):
			s.skipComment()
		case c == '#' && s.peek(1) != '>' && s.peek(1) != '-', (c == '\\' || c == '#') && s.atLineStart():
			s.line() // A MySQL comment or a psql command.
		default:
			return
		}
	}
}

// skipComment passes a block comment. Comments nest in PostgreSQL alone, so one that would never close does not.
func (s *scanner) skipComment() {
	if !s.flatComments && !s.backquotes {
		if length := nestedComment(s.rest); length > 0 {
			s.advance(length)
			return
		}
		s.flatComments = true
	}
	_, after, _ := strings.Cut(s.rest[len("/*"):], "*/")
	s.advance(len(s.rest) - len(after))
}

// nestedComment returns the length of the comment that the text starts with, or 0 if it stays open.
func nestedComment(text string) int {
	depth := 0
	for i := 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth++
		case "*/":
			depth--
		default:
			continue
		}
		if i++; depth == 0 {
			return i + 1
		}
	}
	return 0
}

func (s *scanner) atLineStart() bool { return s.last == 0 || s.last == '\n' }

// next returns the next token, or the zero Node at the end.
func (s *scanner) next() Node {
	s.skipBlanks()
	switch c := s.peek(0); {
	case s.rest == "":
		return Node{}
	case s.delimiter != "" && strings.HasPrefix(s.rest, s.delimiter):
		s.advance(len(s.delimiter))
		return Node{Kind: Symbol, Text: ";"}
	case c == '<' && s.peek(1) == '@' && isWordByte(s.peek(2)): // n<@limit, not the operator <@.
		return Node{Kind: Symbol, Text: s.advance(1)}
	case c == '\'':
		return s.text(s.stringDialect())
	case c == '"', c == '`':
		return s.quoted(c)
	case isDigit(c):
		return Node{Kind: Number, Text: s.advance(len(s.lex(sqllexer.DBMSPostgres).Value))}
	case isWordByte(c):
		return s.word()
	case c == '?', c == '$', c == ':', c == '@', c == '{', c == '[':
		if n := s.marked(c); n.Kind != None {
			return n
		}
	}
	for _, symbol := range longSymbols {
		if strings.HasPrefix(s.rest, symbol) {
			return Node{Kind: Symbol, Text: s.advance(len(symbol))}
		}
	}
	return Node{Kind: Symbol, Text: s.advance(1)}
}

// stringDialect decides whether \' ends the string ahead, as it does everywhere but in MySQL.
func (s *scanner) stringDialect() sqllexer.DBMSType {
	standard := s.lex(sqllexer.DBMSPostgres)
	if standard.Value == `'\'` || !strings.Contains(standard.Value, `\'`) {
		return sqllexer.DBMSPostgres
	}
	if s.backquotes || standard.Type != sqllexer.STRING || isWordByte(s.peek(len(standard.Value))) {
		return sqllexer.DBMSMySQL
	}
	return sqllexer.DBMSPostgres
}

func (s *scanner) text(dialect sqllexer.DBMSType) Node {
	literal := s.advance(len(s.lex(dialect).Value))
	quote := literal[:1]
	return Node{Kind: String, Text: strings.ReplaceAll(strings.TrimSuffix(literal[1:], quote), quote+quote, quote)}
}

func (s *scanner) quoted(quote byte) Node {
	if quote == '"' {
		return name(s.text(sqllexer.DBMSMySQL).Text, quote)
	}
	s.backquotes = true
	text, after, _ := strings.Cut(s.rest[1:], "`")
	s.advance(len(s.rest) - len(after))
	return name(text, quote)
}

func hole(name string) Node { return Node{Kind: Hole, Text: strings.ToLower(name)} }

func name(text string, quote byte) Node {
	if strings.Contains(text, HoleText) {
		return hole(text)
	}
	return Node{Kind: Name, Text: strings.ToLower(text), Spelled: text, Quote: quote}
}

func (s *scanner) word() Node {
	word := s.rest[:span(s.rest, isWordByte)]
	switch before, after, found := strings.Cut(word, HoleText); {
	case !found:
	case before != "" && after == "" && !strings.HasSuffix(before, "_"):
		word = before // "FROM users" + filter, unlike "FROM logs_" + month.
	case before == "" && after != "" && strings.IndexFunc(after, unicode.IsLower) < 0:
		s.advance(len(HoleText)) // join + "WHERE", unlike prefix + "users".
		return hole(HoleText)
	default:
		return hole(s.advance(len(word)))
	}
	if s.advance(len(word)); strings.EqualFold(word, "e") && s.peek(0) == '\'' {
		return s.text(sqllexer.DBMSMySQL)
	}
	return Node{Kind: Word, Text: strings.ToLower(word), Spelled: word}
}

// marked reads what starts with a sigil: a placeholder, a dollar-quoted string or a wrapped name.
func (s *scanner) marked(sigil byte) Node {
	digits, letters := span(s.rest[1:], isDigit), span(s.rest[1:], isWordByte)
	unknown := strings.HasPrefix(s.rest[1:], HoleText)
	switch {
	case sigil == '{' || sigil == '[':
		return s.wrapped()
	case digits > 0 && sigil != '@':
		n, err := strconv.Atoi(s.advance(1 + digits)[1:])
		if err != nil {
			return hole(HoleText)
		}
		s.questions = max(s.questions, n)
		return Node{Kind: Param, Index: max(n-1, 0)}
	case sigil == '?' && s.peek(1) != '?' && (letters == 0 || unknown):
		s.advance(1)
		s.questions++
		return Node{Kind: Param, Index: s.questions - 1}
	case unknown:
		s.advance(1 + letters)
		return hole(HoleText)
	case sigil == '$' && s.peek(1+letters) == '$':
		tag := s.rest[:letters+2]
		literal := s.advance(len(s.lex(sqllexer.DBMSPostgres).Value))
		return Node{Kind: String, Text: strings.TrimSuffix(strings.TrimPrefix(literal, tag), tag)}
	case letters > 0:
		return Node{Kind: Param, Index: -1, Text: s.advance(1 + letters)[1:]}
	}
	return Node{}
}

func (s *scanner) wrapped() Node {
	if param := dbxParam.FindString(s.rest); param != "" {
		return Node{Kind: Param, Index: -1, Text: strings.Trim(s.advance(len(param)), "{:}")}
	}
	text := wrappedName.FindString(s.rest)
	if subscript := isWordByte(s.last) || s.last == ')'; subscript || text == "" {
		return Node{}
	}
	s.advance(len(text))
	return name(strings.Trim(text[strings.LastIndex(text, ".")+1:], "[]{}"), text[0])
}

func span(text string, in func(byte) bool) int {
	n := 0
	for n < len(text) && in(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}
