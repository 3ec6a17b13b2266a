// Package baseline reads and writes the list of findings that a project accepts for now.
package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/textfile"
)

const (
	headerPrefix = "racevet baseline "
	version      = "1"
)

// Key identifies a finding by what survives moved lines, moved files and renamed locals.
type Key struct {
	Package, Func, Rule, Subject string
}

// KeyOf returns a finding's key.
func KeyOf(f finding.Finding) Key {
	return Key{Package: f.Pos.Package, Func: f.Func, Rule: f.Rule, Subject: f.Subject}
}

// String returns the key as a line of the file.
func (k Key) String() string {
	return strings.Join([]string{quote(k.Package), quote(k.Func), quote(k.Rule), quote(k.Subject)}, " ")
}

func quote(field string) string {
	quoted := strconv.Quote(field)
	if field == "" || field[0] == '#' || field[0] == '<' || strings.ContainsFunc(field, unicode.IsSpace) || quoted != `"`+field+`"` {
		return quoted
	}
	return field
}

// Baseline counts the accepted findings by key.
type Baseline map[Key]int

// Of returns the baseline that accepts exactly these findings.
func Of(findings []finding.Finding) Baseline {
	b := Baseline{}
	for _, f := range findings {
		b[KeyOf(f)]++
	}
	return b
}

// Split parts findings into new and accepted ones. Where a key occurs more often than the baseline
// allows, nothing tells the new finding from the old, so all of them count as new.
func (b Baseline) Split(findings []finding.Finding) (fresh, accepted []finding.Finding) {
	seen := Of(findings)
	for _, f := range findings {
		if key := KeyOf(f); seen[key] <= b[key] {
			accepted = append(accepted, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	return fresh, accepted
}

// Len returns the number of accepted findings.
func (b Baseline) Len() int {
	total := 0
	for _, count := range b {
		total += count
	}
	return total
}

// Bytes returns the file's content: a header, then one sorted line for each finding.
func (b Baseline) Bytes() []byte {
	var out bytes.Buffer
	out.WriteString(headerPrefix + version + "\n# package function rule subject\n")
	byLine := func(a, b Key) int { return cmp.Compare(a.String(), b.String()) }
	for _, key := range slices.SortedFunc(maps.Keys(b), byLine) {
		out.WriteString(strings.Repeat(key.String()+"\n", b[key]))
	}
	return out.Bytes()
}

// Load reads a baseline file. A missing file accepts nothing.
func Load(path string) (Baseline, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Baseline{}, nil
	}
	if err != nil {
		return nil, err
	}
	b, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return b, nil
}

// Parse reads a baseline's content. Its errors start with a line number.
func Parse(data []byte) (Baseline, error) {
	text, err := textfile.Read(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("1: %w", err)
	}
	b, sawHeader := Baseline{}, false
	for index, line := range strings.Split(text, "\n") {
		var err error
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case !sawHeader:
			sawHeader, err = true, checkHeader(line)
		default:
			var key Key
			key, err = parseKey(line)
			b[key]++
		}
		if err != nil {
			return nil, fmt.Errorf("%d: %w", index+1, err)
		}
	}
	return b, nil
}

func checkHeader(line string) error {
	line, _, _ = strings.Cut(line, "#")
	switch found, ok := strings.CutPrefix(strings.TrimSpace(line), headerPrefix); {
	case !ok:
		return fmt.Errorf("not a baseline: the first line must be %q", headerPrefix+version)
	case found != version:
		return fmt.Errorf("the baseline has version %q, and this racevet reads version %s; upgrade racevet", found, version)
	}
	return nil
}

func parseKey(line string) (Key, error) {
	if strings.HasPrefix(line, "<<<<<<<") {
		return Key{}, errors.New("unresolved merge conflict; keep the lines of both sides")
	}
	var fields []string
	for ; line != "" && line[0] != '#'; line = strings.TrimSpace(line) {
		field, rest, err := cutField(line)
		if err != nil {
			return Key{}, fmt.Errorf("bad quoted text %q: %w", line, err)
		}
		fields, line = append(fields, field), rest
	}
	if len(fields) != 4 {
		return Key{}, fmt.Errorf("want 4 fields (package, function, rule, subject), found %d", len(fields))
	}
	return Key{Package: fields[0], Func: fields[1], Rule: fields[2], Subject: fields[3]}, nil
}

func cutField(line string) (field, rest string, err error) {
	if line[0] != '"' {
		end := strings.IndexFunc(line+" ", unicode.IsSpace)
		return line[:end], line[end:], nil
	}
	quoted, err := strconv.QuotedPrefix(line)
	if err != nil {
		return "", "", err
	}
	field, err = strconv.Unquote(quoted)
	return field, line[len(quoted):], err
}
