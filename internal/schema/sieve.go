package schema

// A dump or a seed file is mostly rows. The sieve streams such a file and keeps only what may define
// a table, so that its size costs no memory. It knows just enough of SQL to find where a statement
// ends: quotes, comments and COPY's rows. The statements that it keeps are parsed later.

import (
	"bytes"
	"errors"
	"io"
	"regexp"

	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/textfile"
)

const (
	// wholeSize is the size up to which a file is kept whole, as it may be a query that the code embeds.
	wholeSize = 64 << 10
	// lookahead is how much of a statement or a comment is enough to tell what it is.
	lookahead = 256
)

// ReadFile decodes a file. Its Text is empty if it is not in the format that its name allows.
// From a large .sql file it leaves out the data statements, unless they are named queries.
func ReadFile(path string, r io.Reader) (File, error) {
	s := &sieve{in: textfile.NewReader(r), space: make([]byte, wholeSize), keep: true}
	if s.fill(); !formatOf(path).opens(s.window) {
		return File{Path: path}, nil
	}
	if s.err != nil || formatOf(path) != sqlFormat {
		for s.fill() {
			s.pass(len(s.window))
		}
	}
	for s.fill() {
		s.next()
	}
	if s.dropped {
		s.out.WriteString("\n;" + sqltext.Hole) // Code that runs this file does more than the text shows.
	}
	if !errors.Is(s.err, io.EOF) {
		return File{}, s.err
	}
	return File{Path: path, Text: textfile.UnixLines(s.out.String())}, nil
}

type sieve struct {
	in  io.Reader
	err error
	// window is the part of space that has been read and not yet passed.
	space, window []byte
	out           bytes.Buffer
	// keep says that what is passed now goes to out, and dropped that some statement did not.
	keep, dropped bool
	// named says that the file holds named queries, and mysql that a backslash escapes a quote.
	named, mysql bool
}

// fill tops the window up, and reports whether any text is left.
func (s *sieve) fill() bool {
	if len(s.window) < lookahead && s.err == nil {
		kept := copy(s.space, s.window)
		n, err := io.ReadFull(s.in, s.space[kept:])
		if s.window, s.err = s.space[:kept+n], err; errors.Is(err, io.ErrUnexpectedEOF) {
			s.err = io.EOF
		}
	}
	return len(s.window) > 0
}

func (s *sieve) pass(n int) {
	n = min(n, len(s.window))
	if s.keep {
		s.out.Write(s.window[:n])
	}
	s.window = s.window[n:]
}

func (s *sieve) at(prefix string) bool { return bytes.HasPrefix(s.window, []byte(prefix)) }

func (s *sieve) ahead() []byte { return s.window[:min(len(s.window), lookahead)] }

type byteSet [256]bool

func setOf(members string) *byteSet {
	var set byteSet
	for _, c := range []byte(members) {
		set[c] = true
	}
	return &set
}

var (
	lineEnds   = setOf("\r\n")
	codeStops  = setOf(";'\"`-/$")
	quoteStops = setOf("'\\")
	// afterValue holds what may follow a closing quote.
	afterValue = setOf(",);: \t\r\n")
)

// until passes all before the next of the bytes, and reports whether there is one.
func (s *sieve) until(stops *byteSet) bool {
	for s.fill() {
		for i, c := range s.window {
			if stops[c] {
				s.pass(i)
				return s.fill()
			}
		}
		s.pass(len(s.window))
	}
	return false
}

// enclosed passes an opening mark of the given length, and all up to and with the closing one.
func (s *sieve) enclosed(opening int, closing string) {
	for s.pass(opening); s.fill(); s.pass(max(1, len(s.window)-len(closing))) {
		if i := bytes.Index(s.window, []byte(closing)); i >= 0 {
			s.pass(i + len(closing))
			return
		}
	}
}

var (
	dataWords = []string{"insert", "replace", "update", "delete", "select", "copy"}
	fromStdin = regexp.MustCompile(`(?i)\sfrom\s+stdin\b`)
	dollarTag = regexp.MustCompile(`^\$(?:[A-Za-z_]\w*)?\$`)
)

// next passes one blank, comment or statement.
func (s *sieve) next() {
	switch c := s.window[0]; {
	case c <= ' ':
		s.keep = s.named
		s.pass(1)
	case s.at("--"), c == '#', c == '\\':
		s.lineComment()
	case s.at("/*"):
		s.mysql = s.mysql || s.at("/*!")
		s.keep = true
		s.enclosed(2, "*/")
	default:
		verb := s.dataVerb()
		s.keep = s.named || verb == ""
		s.dropped = s.dropped || !s.keep
		if verb == "copy" {
			s.copyStatement()
		} else {
			s.statement()
		}
	}
}

// copyStatement passes a COPY and, if they follow in the file, its rows. Those are never kept.
func (s *sieve) copyStatement() {
	start := s.out.Len()
	s.keep = true
	s.statement()
	more := fromStdin.Match(s.out.Bytes()[start:])
	s.out.Truncate(start)
	s.keep = false
	for more && s.until(lineEnds) {
		s.pass(1)
		more = !s.at(`\.`)
	}
}

// lineComment keeps only the comments that tools read.
func (s *sieve) lineComment() {
	line := s.ahead()
	if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	s.named = s.named || len(sqltext.NamedQueries(string(line))) > 0
	if s.keep = s.named || marker.Match(line); s.keep {
		s.out.WriteByte('\n')
	}
	if s.until(lineEnds); s.keep {
		s.out.WriteByte('\n')
	}
}

func (s *sieve) dataVerb() string {
	for _, word := range dataWords {
		if len(s.window) > len(word) && s.window[len(word)] <= ' ' && bytes.EqualFold(s.window[:len(word)], []byte(word)) {
			return word
		}
	}
	return ""
}

// statement passes all up to and with a semicolon.
func (s *sieve) statement() {
	for s.until(codeStops) {
		switch c := s.window[0]; {
		case c == ';':
			s.pass(1)
			return
		case c == '\'':
			s.text()
		case c == '"', c == '`':
			s.mysql = s.mysql || c == '`'
			s.enclosed(1, string(c))
		case s.at("--"):
			s.until(lineEnds)
		case s.at("/*"):
			s.enclosed(2, "*/")
		case c == '$' && dollarTag.Match(s.ahead()):
			tag := dollarTag.Find(s.ahead())
			s.enclosed(len(tag), string(tag))
		default:
			s.pass(1)
		}
	}
}

// text passes a string. Outside MySQL, a backslash before the last quote is an ordinary character: 'C:\'.
func (s *sieve) text() {
	for s.pass(1); s.until(quoteStops); {
		switch {
		case s.at(`'`):
			s.pass(1)
			return
		case s.at(`\'`) && !s.mysql && (len(s.window) == 2 || afterValue[s.window[2]] || s.window[2] == '\''):
			s.pass(1)
		default:
			s.pass(2)
		}
	}
}
