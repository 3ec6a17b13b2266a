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
	if c.noBaseline {
		return errors.New("baseline does not take -no-baseline")
	}
	if err := c.refuseCheckFlags("baseline"); err != nil {
		return err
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
	paths := map[string]bool{}
	for _, pkgPath := range o.Packages {
		paths[o.baselineOf(pkgPath)] = true
	}
	fresh, accepted := o.byBaseline(o.Findings), o.byBaseline(o.Accepted)
	for _, path := range slices.Concat(slices.Collect(maps.Keys(fresh)), slices.Collect(maps.Keys(accepted))) {
		paths[path] = true
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if err := c.rewriteBaseline(o, path, fresh[path], accepted[path], args[0] == "prune"); err != nil {
			return err
		}
	}
	return nil
}

// byBaseline sorts the places of findings by the path of their baseline.
func (o *outcome) byBaseline(findings []finding.Finding) map[string][]finding.Place {
	places := map[string][]finding.Place{}
	for _, f := range findings {
		for _, p := range f.Places() {
			path := o.baselineOf(p.Pos.Package)
			places[path] = append(places[path], p)
		}
	}
	return places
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

// rewriteBaseline writes each entry that still applies as its place is named today.
func (c *command) rewriteBaseline(o *outcome, path string, fresh, accepted []finding.Place, prune bool) error {
	name := render.Relative(o.workDir, path)
	if _, err := os.Stat(path); prune && errors.Is(err, os.ErrNotExist) {
		return c.print(name + ": no baseline to prune\n")
	}
	old, err := baseline.Load(path)
	if err != nil {
		return err
	}
	// One program may accept a place that another, which has more like it, does not.
	accepted = slices.DeleteFunc(accepted, func(p finding.Place) bool {
		return slices.ContainsFunc(fresh, func(other finding.Place) bool { return other.Identity() == p.Identity() })
	})
	next, outnumbered := baseline.Of(accepted), 0
	for key, count := range old {
		switch {
		case slices.ContainsFunc(fresh, key.Names): // It is not cured, but has been joined by its like.
			if outnumbered += count; prune {
				next[key] = max(next[key], count)
			}
		case !o.covers(key) && !slices.ContainsFunc(accepted, key.Names):
			next[key] = max(next[key], count)
		}
	}
	added := 0
	if !prune {
		added = max(len(fresh)-outnumbered, 0)
		for _, p := range fresh {
			next[baseline.KeyOf(p)]++
		}
	}
	dropped := max(old.Len()+added-next.Len(), 0)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := c.uninterrupted(func() error { return overwrite(path, next.Bytes()) }); err != nil {
		return err
	}
	return c.print(fmt.Sprintf("%s: accepts %s (%d added, %d dropped)\n", name, render.Count(next.Len(), "finding"), added, dropped))
}
