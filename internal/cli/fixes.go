package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix"
	"github.com/racevet/racevet/internal/fix/load"
	"github.com/racevet/racevet/internal/render"
)

// planFixes judges the findings' cures against the whole program, and returns the files that the safe ones change.
func (c *command) planFixes(ctx context.Context, o *outcome, findings []finding.Finding) ([]*fix.Rewrite, error) {
	c.progress.start()
	plan, err := load.Plan(ctx, o.options, findings)
	c.progress.stop()
	if err != nil {
		return nil, err
	}
	if plan.Err != nil {
		c.note("%v", plan.Err)
	}
	return plan.Rewrites(), nil
}

func apply(rewrite *fix.Rewrite) error {
	current, err := os.ReadFile(rewrite.Path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, rewrite.Before) {
		return fmt.Errorf("%s changed during the run and was left alone", rewrite.Path)
	}
	return overwrite(rewrite.Path, rewrite.After)
}

// writeDiff writes a rewrite as a patch that "git apply" and "patch -p1" take in dir.
func writeDiff(w io.Writer, rewrite *fix.Rewrite, dir string) error {
	name := filepath.ToSlash(render.Relative(dir, rewrite.Path))
	_, err := io.WriteString(w, udiff.Unified("a/"+name, "b/"+name, string(rewrite.Before), string(rewrite.After)))
	return err
}
