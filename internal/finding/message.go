package finding

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Skipped stands for a rule's name where a function could not be analyzed.
const Skipped = "skipped"

const pathsInMessage = 2

// Message is the finding as one self-contained line.
func (f Finding) Message() string {
	message := fmt.Sprintf("%s: %s (%s); %s", f.Rule, f.Story, f.Damage, f.Cure)
	if reach := f.Reach(pathsInMessage); reach != "" {
		message += "; reached from " + reach
	}
	return Printable(message)
}

// Reach names at most limit of the entries that reach the fault. It is empty if the faulty function is the only one.
func (f Finding) Reach(limit int) string {
	switch {
	case len(f.Paths) == 1 && f.Paths[0] == f.Func:
		return ""
	case len(f.Paths) > limit:
		return fmt.Sprintf("%s and %d more", strings.Join(f.Paths[:limit], ", "), len(f.Paths)-limit)
	}
	return strings.Join(f.Paths, ", ")
}

// Message is the step as one line.
func (s Step) Message() string {
	return Printable(strings.TrimSpace(s.Actor + " " + s.Text))
}

// Message is the skip as one self-contained line.
func (s Skip) Message() string {
	return Printable(fmt.Sprintf("%s: %s was not analyzed: %s", Skipped, s.Func, s.Reason))
}

// Severe reports whether the damage corrupts a value or breaks a limit, where other kinds leave something to tidy up.
func (d Damage) Severe() bool {
	return d == LostUpdate || d == LimitExceeded || d == UsedTwice
}

// Printable escapes what could break a line or steer a terminal, as a Go string would.
func Printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteString(text[:size])
		} else {
			quoted := strconv.Quote(text[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	return out.String()
}
