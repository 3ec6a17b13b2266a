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
	version      = "2"
)

// Key identifies a place of a finding by what survives moved lines, moved files and renamed locals.
type Key struct {
	Package, Func, Rule, Subject string
	// Damage is empty in an entry of format 1.
	Damage finding.Damage
}

// KeyOf returns a place's key.
func KeyOf(p finding.Place) Key {
	return Key{Package: p.Pos.Package, Func: p.Func, Rule: p.Rule, Subject: p.Subject, Damage: p.Damage}
}

// Format1 returns the key as format 1 has it.
func (k Key) Format1() Key {
	k.Damage = ""
	return k
}

func (k Key) isFormat1() bool { return k.Damage == "" }

// String returns the key as a line of the file.
func (k Key) String() string {
	fields := []string{quote(k.Package), quote(k.Func), quote(k.Rule), quote(k.Subject)}
	if !k.isFormat1() {
		fields = append(fields, quote(string(k.Damage)))
	}
	return strings.Join(fields, " ")
}

func compareKeys(a, b Key) int { return cmp.Compare(a.String(), b.String()) }

func quote(field string) string {
	quoted := strconv.Quote(field)
	if field == "" || field[0] == '#' || field[0] == '<' || strings.ContainsFunc(field, unicode.IsSpace) || quoted != `"`+field+`"` {
		return quoted
	}
	return field
}

// Baseline counts the accepted places by key.
type Baseline map[Key]int

// Of returns the baseline that accepts exactly these places.
func Of(places []finding.Place) Baseline {
	b := Baseline{}
	for _, p := range places {
		b[KeyOf(p)]++
	}
	return b
}

func (b Baseline) keys() []Key { return slices.SortedFunc(maps.Keys(b), compareKeys) }

// Len returns the number of entries.
func (b Baseline) Len() int {
	total := 0
	for _, count := range b {
		total += count
	}
	return total
}

// Bytes returns the file's content: a header, then one sorted line for each entry.
func (b Baseline) Bytes() []byte {
	var out bytes.Buffer
	out.WriteString(headerPrefix + version + "\n# package function rule subject damage\n")
	for _, key := range b.keys() {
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

// Parse reads a baseline's content, in which each entry may be of either format. Its errors start with a line number.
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
		case !sawHeader, strings.HasPrefix(line, headerPrefix): // A merge may leave the headers of both sides.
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
	case found != "1" && found != version:
		return fmt.Errorf("the baseline has version %q, and this racevet reads versions 1 and %s; upgrade racevet", found, version)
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
	if len(fields) < 4 {
		return Key{}, fmt.Errorf("want 5 fields (package, function, rule, subject, damage), or the first 4; found %d", len(fields))
	}
	key := Key{Package: fields[0], Func: fields[1], Rule: strings.ToLower(fields[2]), Subject: fields[3]}
	key.Damage = finding.Damage(strings.ToLower(strings.Join(fields[4:], " ")))
	if !key.isFormat1() && !slices.Contains(finding.Damages, key.Damage) {
		return Key{}, fmt.Errorf("unknown damage %.64q after the subject %.64q", key.Damage, key.Subject)
	}
	return key, nil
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
