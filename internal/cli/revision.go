package cli

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/render"
)

// revision tells which lines of the work tree differ from a git commit.
type revision struct {
	root, commit string
	formerName   map[string]string // of each file that differs; empty for a new file
	changed      map[string][]lineRange
}

type lineRange struct{ from, to int }

func git(dir string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return string(out), err
}

func openRevision(dir, name string) (*revision, error) {
	up, err := git(dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	r := &revision{root: strings.TrimRight(up, "\r\n"), formerName: map[string]string{}, changed: map[string][]lineRange{}}
	commit, err := git(dir, "rev-parse", "--verify", "--end-of-options", name+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("%q names no commit (is the clone shallow?): %w", name, err)
	}
	r.commit = strings.TrimSpace(commit)
	untracked, err := git(r.root, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.go")
	if err != nil {
		return nil, err
	}
	for file := range strings.SplitSeq(untracked, "\x00") {
		r.formerName[file] = ""
	}
	status, err := git(r.root, "diff", "-z", "--name-status", "--find-renames", "--no-ext-diff", r.commit, "--", "*.go")
	if err != nil {
		return nil, err
	}
	for fields := strings.Split(status, "\x00"); len(fields) > 2; fields = fields[2:] {
		switch kind, file := fields[0][0], fields[1]; kind {
		case 'A':
			r.formerName[file] = ""
		case 'R':
			r.formerName[fields[2]] = file
			fields = fields[1:]
		default:
			r.formerName[file] = file
		}
	}
	return r, nil
}

// touches reports whether the line at a position is new or edited.
func (r *revision) touches(path string, line int) (bool, error) {
	ranges, ok := r.changed[path]
	if !ok {
		var err error
		if ranges, err = r.compare(path); err != nil {
			return false, err
		}
		r.changed[path] = ranges
	}
	return slices.ContainsFunc(ranges, func(l lineRange) bool { return l.from <= line && line <= l.to }), nil
}

func (r *revision) compare(path string) ([]lineRange, error) {
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	former, differs := r.formerName[filepath.ToSlash(render.Relative(r.root, filepath.Join(dir, filepath.Base(path))))]
	if !differs {
		return nil, nil
	}
	before := ""
	if former != "" {
		if before, err = git(r.root, "cat-file", "blob", r.commit+":"+former); err != nil {
			return nil, err
		}
	}
	after, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return changedLines(strings.ReplaceAll(before, "\r\n", "\n"), strings.ReplaceAll(string(after), "\r\n", "\n"))
}

// changedLines returns the lines of after that are new or edited. Where code was only removed, as when
// a lock is dropped, no line is left to blame, so the whole function counts.
func changedLines(before, after string) ([]lineRange, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", after, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var ranges []lineRange
	shift := 0
	for _, edit := range udiff.Lines(before, after) {
		start := edit.Start + shift
		shift += len(edit.New) - (edit.End - edit.Start)
		if edit.New != "" {
			from := strings.Count(after[:start], "\n") + 1
			ranges = append(ranges, lineRange{from, from + strings.Count(strings.TrimSuffix(edit.New, "\n"), "\n")})
		} else if holdsCode(before[edit.Start:edit.End]) {
			ranges = append(ranges, declarationAround(fset.File(file.Package), file, start)...)
		}
	}
	return ranges, nil
}

func holdsCode(lines string) bool {
	return slices.ContainsFunc(strings.Split(lines, "\n"), func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && !strings.HasPrefix(line, "//")
	})
}

func declarationAround(lines *token.File, file *ast.File, offset int) []lineRange {
	for _, decl := range file.Decls {
		if pos := lines.Pos(offset); decl.Pos() < pos && pos < decl.End() {
			return []lineRange{{lines.PositionFor(decl.Pos(), false).Line, lines.PositionFor(decl.End(), false).Line}}
		}
	}
	return nil
}

// keepNew drops the findings of which no place or step changed, and the remarks on unchanged comments.
// A finding moves to its first place that changed, where a review of the change shows it.
func (r *revision) keepNew(report *render.Report) error {
	var failure error
	unchanged := func(pos finding.Pos) bool {
		touched, err := r.touches(report.File(pos), pos.Line)
		failure = errors.Join(failure, err)
		return !touched
	}
	isNew := func(p finding.Place) bool {
		return !unchanged(p.Pos) || slices.ContainsFunc(p.Schedule, func(step finding.Step) bool { return !unchanged(step.Pos) })
	}
	var kept []finding.Finding
	for _, f := range report.Findings {
		places := f.Places()
		if i := slices.IndexFunc(places, isNew); i >= 0 {
			kept = append(kept, finding.Join(slices.Concat(places[i:i+1], places[:i], places[i+1:])))
		}
	}
	report.Findings = kept
	report.Remarks = slices.DeleteFunc(report.Remarks, func(remark render.Remark) bool { return unchanged(remark.Pos) })
	return failure
}
