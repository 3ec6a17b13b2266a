// Package render writes a run's outcome in each of the command's formats.
package render

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
)

// Report is the outcome of a run, and what it takes to show it.
type Report struct {
	Findings []finding.Finding
	Skipped  []finding.Skip
	Remarks  []Remark
	Failures []string // what could not be loaded, analyzed or judged; the caller prints these
	Accepted int      // findings that the baseline hides

	Rules   []*analysis.Analyzer
	Version string
	WorkDir string // paths for people and editors are relative to it
	RootDir string // paths for CI are relative to it
	// File returns the absolute path of a position's file.
	File func(finding.Pos) string

	lines map[string][]string
}

// Remark is a fault in an ignore comment.
type Remark struct {
	Pos  finding.Pos
	Text string
}

// remarkRule stands for a rule's name in a remark.
const remarkRule = "ignore"

// entry is a finding, a skip or a remark, as far as they are shown alike.
type entry struct {
	rule    string
	pos     finding.Pos
	message string
	level   finding.Level
	finding *finding.Finding // nil for skips and remarks
}

// entries lists everything that has a position, by file and line.
func (r *Report) entries() []entry {
	var entries []entry
	for i, f := range r.Findings {
		entries = append(entries, entry{f.Rule, f.Pos, f.Message(), f.Level, &r.Findings[i]})
	}
	for _, skip := range r.Skipped {
		entries = append(entries, entry{finding.Skipped, skip.Pos, skip.Message(), finding.Error, nil})
	}
	for _, remark := range r.Remarks {
		entries = append(entries, entry{remarkRule, remark.Pos, remarkRule + ": " + finding.Printable(remark.Text), finding.Warning, nil})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.pos.Compare(b.pos) })
	return entries
}

// line is the message for a format that has no field for the level.
func (e entry) line() string {
	if e.finding == nil {
		return e.message
	}
	return e.finding.Line()
}

func (e entry) notes() []finding.Note {
	if e.finding == nil {
		return nil
	}
	return e.finding.Notes()
}

// Relative returns a path relative to dir, if there is such a path.
func Relative(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		return relative
	}
	return path
}

// Place returns file:line:col as editors follow it.
func (r *Report) Place(pos finding.Pos) string {
	return fmt.Sprintf("%s:%d", r.Line(pos), pos.Col)
}

// Line returns file:line.
func (r *Report) Line(pos finding.Pos) string {
	return fmt.Sprintf("%s:%d", finding.Printable(Relative(r.WorkDir, r.File(pos))), pos.Line)
}

func (r *Report) repositoryPath(pos finding.Pos) string {
	return filepath.ToSlash(Relative(r.RootDir, r.File(pos)))
}

// sourceLines returns the lines of a position's file. A file that is gone by now has none.
func (r *Report) sourceLines(pos finding.Pos) []string {
	path := r.File(pos)
	lines, ok := r.lines[path]
	if !ok {
		if content, err := os.ReadFile(path); err == nil {
			lines = strings.Split(string(content), "\n")
		}
		if r.lines == nil {
			r.lines = map[string][]string{}
		}
		r.lines[path] = lines
	}
	return lines
}

// sourceLine returns a position's line, cut at its column.
func (r *Report) sourceLine(pos finding.Pos) (before, after string) {
	lines := r.sourceLines(pos)
	if pos.Line < 1 || pos.Line > len(lines) {
		return "", ""
	}
	line := strings.TrimSuffix(lines[pos.Line-1], "\r")
	cut := min(max(pos.Col-1, 0), len(line))
	return strings.TrimPrefix(line[:cut], "\ufeff"), line[cut:]
}

// Count returns a number with its noun, such as "1 finding" or "2 findings".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
