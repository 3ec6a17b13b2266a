package explore

import (
	"fmt"
	"regexp"
	"strings"
)

const columnWidth = 47

// Line is one entry of a timeline.
type Line struct{ Actor, Text string }

// Timeline is what the actors did, in order.
type Timeline []Line

// randomText matches what crypto/rand.Text returns.
var randomText = regexp.MustCompile(`\b[A-Z2-7]{26}\b`)

// String lays the timeline out in two columns. Random ids are numbered, so an order always prints the same.
func (t Timeline) String() string {
	var out strings.Builder
	row := func(left, right string) {
		out.WriteString(strings.TrimRight(fmt.Sprintf("  %-*s | %s", columnWidth, left, right), " ") + "\n")
	}
	ids := map[string]string{}
	number := func(id string) string {
		if ids[id] == "" {
			ids[id] = fmt.Sprintf("id%d", len(ids)+1)
		}
		return ids[id]
	}

	row("A", "B")
	row(strings.Repeat("-", columnWidth), strings.Repeat("-", columnWidth))
	for _, line := range t {
		text := randomText.ReplaceAllStringFunc(line.Text, number)
		if line.Actor == eventName {
			out.WriteString("  *** " + text + " ***\n")
			continue
		}
		for _, part := range wrap(text) {
			if line.Actor == "A" {
				row(part, "")
			} else {
				row("", part)
			}
		}
	}
	return out.String()
}

// wrap breaks text into lines of a column's width, and indents all but the first.
func wrap(text string) []string {
	var lines []string
	for _, word := range strings.Fields(text) {
		switch last := len(lines) - 1; {
		case last < 0:
			lines = append(lines, word)
		case len(lines[last])+1+len(word) <= columnWidth:
			lines[last] += " " + word
		default:
			lines = append(lines, "  "+word)
		}
	}
	return lines
}
