package cli

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix"
	"github.com/racevet/racevet/internal/render"
)

// fixer computes the fixes of one run, against one reading of each file.
type fixer struct {
	file    func(finding.Pos) string
	sources map[string][]byte
}

func newFixer(file func(finding.Pos) string) *fixer {
	return &fixer{file: file, sources: map[string][]byte{}}
}

// edits returns a finding's fix. A file that cannot be read has none.
func (x *fixer) edits(f finding.Finding) []fix.Edit {
	if f.Fix == nil {
		return nil
	}
	path := x.file(f.Fix.At)
	if _, ok := x.sources[path]; !ok {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil
		}
		x.sources[path] = source
	}
	return fix.Edits(f, path, x.sources[path])
}

// rewrite is one file with all its fixes applied.
type rewrite struct {
	path          string
	before, after []byte
	cured         int
}

// plan merges the findings' fixes by file. Of two that overlap, it takes the first.
func (x *fixer) plan(findings []finding.Finding) ([]rewrite, error) {
	edits, cured := map[string][]udiff.Edit{}, map[string]int{}
	for _, f := range findings {
		var own []udiff.Edit
		for _, edit := range x.edits(f) {
			own = append(own, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
		}
		if own == nil {
			continue
		}
		path := x.file(f.Fix.At)
		if merged, ok := udiff.Merge(edits[path], own); ok {
			edits[path] = merged
			cured[path]++
		}
	}
	var rewrites []rewrite
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		after, err := udiff.ApplyBytes(x.sources[path], edits[path])
		if err != nil {
			return nil, fmt.Errorf("fixing %s: %w", path, err)
		}
		rewrites = append(rewrites, rewrite{path, x.sources[path], after, cured[path]})
	}
	return rewrites, nil
}

func (r rewrite) apply() error {
	current, err := os.ReadFile(r.path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, r.before) {
		return fmt.Errorf("%s changed during the run and was left alone", r.path)
	}
	return writeAtomically(r.path, r.after)
}

// diff writes the rewrite as a patch that "git apply" and "patch -p1" take in dir.
func (r rewrite) diff(w io.Writer, dir string) error {
	name := filepath.ToSlash(render.Relative(dir, r.path))
	_, err := io.WriteString(w, udiff.Unified("a/"+name, "b/"+name, string(r.before), string(r.after)))
	return err
}
