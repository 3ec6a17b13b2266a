package sched

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	pageWidth = 100
	// A longer text or timeline is cut in the middle.
	maxText  = 400
	maxLines = 120
)

// Line is one entry of a timeline.
type Line struct {
	// Actor is "A", "B" or "C", or "" for a lease that runs out.
	Actor string
	// Text is the step, a note or the actor's answer, and Reply is what the store said to a step.
	Text, Reply string
	// Source is the file and line of the innermost call in the code under test.
	Source string
}

// Timeline is what the actors did, in order.
type Timeline []Line

// randomID matches a UUID, and what crypto/rand.Text returns.
var randomID = regexp.MustCompile(`\b([A-Z2-7]{26}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})\b`)

// Format lays the timeline out with a column for each actor. Random ids are numbered, which is shorter and repeatable.
func (t Timeline) Format(actors int) string {
	width := pageWidth/max(actors, 1) - 3
	var out strings.Builder
	row := func(cell func(actor string) string) {
		var cells []string
		for i := range actors {
			cells = append(cells, fmt.Sprintf("%-*s", width, cell(string(rune('A'+i)))))
		}
		out.WriteString(strings.TrimRight("  "+strings.Join(cells, " | "), " ") + "\n")
	}
	var ids []string
	number := func(id string) string {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
		return fmt.Sprint("id", slices.Index(ids, id)+1)
	}

	row(func(actor string) string { return actor })
	row(func(string) string { return strings.Repeat("-", width) })
	for _, line := range t.abridged() {
		text := randomID.ReplaceAllStringFunc(line.String(), number)
		if line.Actor == "" {
			out.WriteString("  *** " + text + " ***\n")
			continue
		}
		for _, part := range wrap(text, width) {
			row(func(actor string) string { return map[string]string{line.Actor: part}[actor] })
		}
	}
	return out.String()
}

// abridged drops the repeats of a retry loop, and the middle of a very long timeline.
func (t Timeline) abridged() Timeline {
	if len(t) <= maxLines {
		return t
	}
	if t = slices.Compact(slices.Clone(t)); len(t) <= maxLines {
		return t
	}
	gap := Line{Text: fmt.Sprint(len(t)-maxLines, " more lines")}
	return slices.Concat(t[:maxLines/2], Timeline{gap}, t[len(t)-maxLines/2:])
}

// String spells the line without its actor.
func (l Line) String() string {
	text := Printable(l.Text)
	if l.Reply != "" {
		text += " => " + Printable(l.Reply)
	}
	if l.Source != "" {
		text += " [" + l.Source + "]"
	}
	return text
}

// Printable returns text as one line of moderate length, with nothing in it that a terminal would obey.
func Printable(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxText {
		runes = slices.Concat(runes[:maxText/2], []rune(" ... "), runes[len(runes)-maxText/2:])
	}
	var out strings.Builder
	for _, r := range runes {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// wrap breaks text into lines of a column's width, and indents all but the first.
func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && utf8.RuneCountInString(lines[last]+" "+word) <= width {
			lines[last] += " " + word
			continue
		}
		for part := range slices.Chunk([]rune(word), width-2) {
			lines = append(lines, "  "+string(part))
		}
	}
	if len(lines) > 0 {
		lines[0] = lines[0][2:]
	}
	return lines
}
