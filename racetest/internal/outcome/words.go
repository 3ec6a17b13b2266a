package outcome

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// word is the unit of comparison. A value is split into words, since it may be JSON or a sentence with an id in it.
type word struct {
	text string
	// label is the name that the word goes by: the JSON key before it, or else its field. place adds the record's kind.
	label, place string
	role         Role
	// at is set if the word is a time.
	at time.Time
	// generated says that another run would have another word here. serial says so of a number that a store gave.
	generated, serial bool
}

const timePattern = `\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?`

var (
	// A match is a time with Go's monotonic reading, a name with the sign that assigns to it, a word, or one other character.
	wordPattern = regexp.MustCompile(`(` + timePattern + `)(?:[^,;)}"']*? m=[+-][\d.]+)?|([\pL_][\pL\pN_]*)["']?\s*[:=]\s*["']?|` +
		`[\pL\pN_+-]+(?:\.[\pL\pN_+-]+)*|\S`)
	// opaquePattern matches a long value in base64, whose slashes and padding must not split it.
	opaquePattern = regexp.MustCompile(`^[A-Za-z0-9+/$._-]{20,}=*$`)
	idPattern     = regexp.MustCompile(`(?i:^ids?|_ids?)$|[a-z](ID|Id)s?$`)
)

func (r Record) words() []word {
	words := []word{{text: r.Kind}}
	for _, f := range r.Fields {
		add := func(text, label string) {
			words = append(words, word{text: text, label: label, place: r.Kind + "." + label, role: f.Role, at: timeIn(text)})
		}
		words = append(words, word{text: f.Name + "="})
		if opaquePattern.MatchString(f.Value) && strings.ContainsAny(f.Value, "/$=") && f.Value[0] != '/' {
			add(f.Value, f.Name)
			continue
		}
		label := f.Name
		for _, match := range wordPattern.FindAllStringSubmatch(f.Value, -1) {
			switch {
			case match[1] != "":
				add(match[1], label)
			case match[2] != "":
				add(match[2], f.Name)
				label = match[2]
			default:
				add(match[0], label)
			}
		}
	}
	return words
}

// timeIn reads a date with a time of day, or a Unix time in any unit that is within years of now.
func timeIn(text string) time.Time {
	if at, err := time.Parse(time.DateTime, strings.Replace(text, "T", " ", 1)); err == nil {
		return at
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return time.Time{}
	}
	const near = 5 * 365 * 24 * time.Hour
	for unit := 1.0; unit <= 1e9; unit *= 1000 {
		if at := time.Unix(int64(number/unit), 0); time.Since(at).Abs() < near {
			return at
		}
	}
	return time.Time{}
}

func (w word) numeric() bool {
	return strings.Trim(w.text, "0123456789.+-") == "" && strings.ContainsAny(w.text, "0123456789")
}

// mayBeID reports whether a number stands where an id could: not under a name like "balance".
func (w word) mayBeID() bool {
	return w.role != Plain || w.label == "" || idPattern.MatchString(w.label)
}

// looksRandom is for values in places that the serial orders never filled.
func (w word) looksRandom() bool { return len(w.text) >= 16 && !w.numeric() }
