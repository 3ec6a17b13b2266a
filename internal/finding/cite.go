package finding

// A rule's sentences name places, as in "the check at shop.go:12". What it finds is cached, and outlives an edit that only
// moves lines. So a sentence holds each place whole, between control characters, until Plain makes a line number of it.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The numbers are padded, so that two sentences sort as their places do.
const citationFormat = "\x02%s\x1f%s\x1f%09d\x1f%09d\x03"

var citation = regexp.MustCompile("\x02([^\x02\x1f]*)\x1f([^\x02\x1f]*)\x1f([0-9]{9})\x1f([0-9]{9})\x03")

// Cite names the place within a sentence, by its file and its line.
func (p Pos) Cite() string { return p.File + ":" + p.CiteLine() }

// CiteLine names the place within a sentence, by its line alone.
func (p Pos) CiteLine() string { return fmt.Sprintf(citationFormat, p.Package, p.File, p.Line, p.Col) }

// Plain gives a sentence as a reader is to see it.
func Plain(text string) string {
	return replaceCitations(text, func(p Pos) string { return strconv.Itoa(p.Line) })
}

func replaceCitations(text string, with func(Pos) string) string {
	if !strings.Contains(text, citationFormat[:1]) {
		return text
	}
	return citation.ReplaceAllStringFunc(text, func(cited string) string {
		parts := citation.FindStringSubmatch(cited)
		line, _ := strconv.Atoi(parts[3]) // Nine digits always fit.
		col, _ := strconv.Atoi(parts[4])
		return with(Pos{parts[1], parts[2], line, col})
	})
}

// Plain gives the finding as a reader is to see it.
func (f Finding) Plain() Finding { return f.rewrite(func(p Pos) Pos { return p }, Plain) }

// Moved gives the finding with each of its positions put through move, and each place that it cites.
func (f Finding) Moved(move func(Pos) Pos) Finding {
	return f.rewrite(move, func(text string) string {
		return replaceCitations(text, func(p Pos) string { return move(p).CiteLine() })
	})
}

// rewrite changes nothing that f shares with its copies.
func (f Finding) rewrite(move func(Pos) Pos, reword func(string) string) Finding {
	f.Pos, f.Story, f.Cure = move(f.Pos), reword(f.Story), reword(f.Cure)
	f.Paths = mapped(f.Paths, reword)
	f.Also = mapped(f.Also, func(p Place) Place { return p.rewrite(move, reword) })
	f.Schedule = mapped(f.Schedule, func(s Step) Step {
		s.Pos, s.Text, s.Entry = move(s.Pos), reword(s.Text), reword(s.Entry)
		s.Stack = mapped(s.Stack, func(frame Frame) Frame { return Frame{reword(frame.Func), move(frame.Pos)} })
		return s
	})
	if f.Fix != nil {
		f.Fix = new(*f.Fix)
		f.Fix.At, f.Fix.Other = move(f.Fix.At), move(f.Fix.Other)
	}
	return f
}

func mapped[T any](list []T, change func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = change(list[i])
	}
	return list
}
