package render

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/racevet/racevet/internal/finding"
)

// style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	bold    style = "1"
	faint   style = "2"
	red     style = "1;31"
	green   style = "1;32"
	yellow  style = "33"
	magenta style = "35"
	cyan    style = "36"
)

const (
	indent          = "  "
	pathsOnTerminal = 5
)

var rank = map[finding.Level]int{finding.Error: 0, finding.Warning: 1}

// Terminal shows each finding, errors first, with its source line, schedule and cure. It closes with counts.
type Terminal struct {
	Color bool
	Width int // columns at which prose wraps
}

// Write writes the report.
func (t Terminal) Write(w io.Writer, r *Report) error {
	s := screen{Terminal: t, report: r}
	entries := r.entries()
	slices.SortStableFunc(entries, func(a, b entry) int { return rank[a.level] - rank[b.level] })
	for _, e := range entries {
		if e.finding != nil {
			s.finding(*e.finding)
		} else {
			s.line(s.paint(bold, r.Place(e.pos)+":"), " ", s.paint(yellow, e.message))
		}
		s.line()
	}
	s.summary()
	_, err := io.WriteString(w, s.out.String())
	return err
}

type screen struct {
	Terminal
	report  *Report
	out     strings.Builder
	fixable int
}

func (s *screen) paint(style style, text string) string {
	if !s.Color {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

func (s *screen) line(parts ...string) {
	s.out.WriteString(strings.Join(parts, "") + "\n")
}

// prose writes wrapped text after a label.
func (s *screen) prose(labelStyle style, label, text string) {
	hanging := indent + strings.Repeat(" ", len(label))
	line, width := indent, len(hanging)
	if label != "" {
		line += s.paint(labelStyle, label)
	}
	for i, word := range strings.Fields(finding.Printable(text)) {
		size := utf8.RuneCountInString(word)
		switch {
		case i == 0:
		case width+1+size > s.Width:
			s.line(line)
			line, width = hanging, len(hanging)
		default:
			line, width = line+" ", width+1
		}
		line, width = line+word, width+size
	}
	s.line(line)
}

func (s *screen) finding(f finding.Finding) {
	damageStyle, damage := yellow, string(f.Damage)
	if f.Level == finding.Error {
		damageStyle, damage = red, strings.ToUpper(damage)
	}
	s.line(s.paint(bold, s.report.Place(f.Pos)+": "+f.Rule+":"), " ", s.paint(damageStyle, "["+string(f.Level)+"] "+damage))
	s.prose(bold, "", f.Story)
	s.source(f.Pos, damageStyle)
	s.schedule(f)
	cure := f.Cure
	if len(f.Edits()) > 0 {
		s.fixable++
		cure += " (-fix does this)"
	} else if f.Fix != nil { // it takes the whole program to tell
		cure += " (-fix may do this)"
	}
	s.prose(green, "cure: ", cure)
	if reach := f.Reach(pathsOnTerminal); reach != "" {
		s.prose(faint, "from: ", reach)
	}
	for _, p := range f.Also {
		s.line(indent, s.paint(faint, "also: "), s.report.Place(p.Pos), " in ", finding.Printable(p.Func))
	}
}

func (s *screen) source(pos finding.Pos, caret style) {
	before, after := s.report.sourceLine(pos)
	if before+after == "" {
		return
	}
	show := func(code string) string { return finding.Printable(strings.ReplaceAll(code, "\t", " ")) }
	before = show(strings.TrimLeft(before, " \t"))
	s.line(s.paint(faint, fmt.Sprintf("%6d │ ", pos.Line)), before, show(after))
	s.line(s.paint(faint, "       │ "), strings.Repeat(" ", utf8.RuneCountInString(before)), s.paint(caret, "^"))
}

// schedule says how each actor comes to the function that holds its steps, and then gives the steps.
func (s *screen) schedule(f finding.Finding) {
	actors, depths := f.Actors(), map[string]int{}
	for _, actor := range actors {
		depths[actor.Name] = len(actor.Stack)
	}
	s.routes(actors)
	places, width := make([]string, len(f.Schedule)), 0
	for i, step := range f.Schedule {
		places[i] = s.report.Line(step.Pos)
		width = max(width, utf8.RuneCountInString(places[i]))
	}
	shown := map[string]bool{"": true}
	for i, step := range f.Schedule {
		text := s.paint(styleOf(step.Actor), finding.Printable(step.Text))
		if calls := between(step.Stack[depths[step.Actor]:]); !shown[calls] {
			text, shown[calls] = text+indent+s.paint(faint, "via "+calls), true
		}
		place := s.paint(faint, fmt.Sprintf("%-*s", width, places[i]))
		s.line(indent, indent, s.paint(styleOf(step.Actor), step.Actor), indent, place, indent, text)
	}
}

// between spells calls by their bare names, and leaves out the last, which the step's place tells.
func between(frames []finding.Frame) string {
	frames = slices.Clone(frames[:max(len(frames)-1, 0)])
	for i, frame := range frames {
		frames[i].Func = frame.Func[strings.LastIndex(frame.Func, ".")+1:]
	}
	return finding.Route("", frames)
}

// routes gives actors who come the same way one line.
func (s *screen) routes(actors []finding.Actor) {
	var routes []string
	names := map[string][]string{}
	for _, actor := range actors {
		route := finding.Route(actor.Entry, actor.Stack)
		if route != "" && names[route] == nil {
			routes = append(routes, route)
		}
		names[route] = append(names[route], actor.Name)
	}
	for _, route := range routes {
		s.prose(styleOf(names[route][0]), strings.Join(names[route], ", ")+": ", route)
	}
}

func styleOf(actor string) style {
	if actor == "A" {
		return cyan
	}
	return magenta
}

func (s *screen) summary() {
	r := s.report
	byRule, byLevel := map[string]int{}, map[finding.Level]int{}
	for _, f := range r.Findings {
		byRule[f.Rule]++
		byLevel[f.Level]++
	}
	var counts, asides []string
	for _, rule := range slices.Sorted(maps.Keys(byRule)) {
		counts = append(counts, fmt.Sprintf("%s %d", rule, byRule[rule]))
	}
	aside := func(n int, text string) {
		if n > 0 {
			asides = append(asides, "; "+text)
		}
	}
	aside(len(r.Findings), Count(byLevel[finding.Error], "error")+", "+Count(byLevel[finding.Warning], "warning"))
	aside(s.fixable, fmt.Sprintf("-fix cures %d", s.fixable))
	aside(r.Accepted, fmt.Sprintf("%d in the baseline", r.Accepted))
	aside(len(r.Remarks), Count(len(r.Remarks), "faulty ignore comment"))
	aside(len(r.Skipped), Count(len(r.Skipped), "function")+" skipped")
	aside(len(r.Failures), Count(len(r.Failures), "failure"))

	headline := s.paint(green, "no findings")
	switch {
	case len(r.Findings) > 0:
		headline = s.paint(bold, Count(len(r.Findings), "finding")+":") + " " + strings.Join(counts, ", ")
	case len(r.Skipped)+len(r.Failures) > 0:
		headline = s.paint(red, "incomplete analysis")
	}
	s.line(headline, strings.Join(asides, ""))
}
