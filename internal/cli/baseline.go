package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/baseline"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/render"
	"github.com/racevet/racevet/internal/rule"
)

// updateBaseline serves "baseline write", which accepts every finding, and "baseline prune", which accepts no new one.
func (c *command) updateBaseline(ctx context.Context, args []string) error {
	if len(args) == 0 || args[0] != "write" && args[0] != "prune" {
		return errors.New("want racevet baseline write, or racevet baseline prune")
	}
	if c.fix || c.diff || c.blind || c.noBaseline || c.format != "" || c.newFromRev != "" {
		return errors.New("baseline takes only -strict, -tags and the rules' flags")
	}
	o, err := c.analyze(ctx, args[1:])
	if err != nil {
		return err
	}
	c.noteGaps(o)
	if !o.complete() {
		for _, skip := range o.Skipped {
			c.note("%s:%d: %s", render.Relative(o.workDir, o.file(skip.Pos)), skip.Pos.Line, skip.Message())
		}
		return errors.New("the analysis is incomplete, so the baseline was left as it is")
	}
	byFile := map[string][]finding.Finding{}
	for _, pkgPath := range o.Packages {
		byFile[o.baselineOf(pkgPath)] = nil
	}
	for _, f := range slices.Concat(o.Findings, o.Accepted) {
		path := o.baselineOf(f.Pos.Package)
		byFile[path] = append(byFile[path], f)
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		if err := c.rewriteBaseline(o, path, baseline.Of(byFile[path]), args[0] == "prune"); err != nil {
			return err
		}
	}
	return nil
}

func (o *outcome) baselineOf(pkgPath string) string {
	settings := o.settingsOf(pkgPath)
	return settings.Abs(settings.Baseline)
}

// covers reports whether the run would have seen a baseline entry's finding. Others' entries are left alone.
func (o *outcome) covers(key baseline.Key) bool {
	p := o.projectOf(key.Package)
	gone := strings.HasPrefix(key.Package+"/", p.Path+"/") && !rule.Exists(p, key.Package)
	return gone || o.runs(key.Rule, key.Package) && slices.Contains(o.Packages, key.Package)
}

func (c *command) rewriteBaseline(o *outcome, path string, found baseline.Baseline, prune bool) error {
	name := render.Relative(o.workDir, path)
	if _, err := os.Stat(path); prune && errors.Is(err, os.ErrNotExist) {
		return c.print(name + ": no baseline to prune\n")
	}
	old, err := baseline.Load(path)
	if err != nil {
		return err
	}
	next, dropped := baseline.Baseline{}, 0
	if !prune {
		next = found
	}
	for key, count := range old {
		kept := count
		if o.covers(key) {
			kept = min(count, found[key])
		}
		next[key] = max(next[key], kept)
		dropped += count - kept
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := c.uninterrupted(func() error { return overwrite(path, next.Bytes()) }); err != nil {
		return err
	}
	return c.print(fmt.Sprintf("%s: accepts %s (%d added, %d dropped)\n", name, render.Count(next.Len(), "finding"), next.Len()-old.Len()+dropped, dropped))
}
