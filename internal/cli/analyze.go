package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/render"
	"github.com/racevet/racevet/internal/rule"
)

// outcome is one analysis, with what the command needs to read it.
type outcome struct {
	*driver.Result
	options  driver.Options
	workDir  string
	rules    []string           // those that the flags select
	projects []*project.Project // one for each module of the workspace
	gaps     []string           // why too little was judged
}

func (c *command) analyze(ctx context.Context, patterns []string) (*outcome, error) {
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	overrides, err := c.overrides()
	if err != nil {
		return nil, err
	}
	o := &outcome{rules: names(c.selectedRules())}
	if o.workDir, err = os.Getwd(); err != nil {
		return nil, err
	}
	c.progress.start()
	o.options = driver.Options{
		Patterns: patterns, Tags: c.tags, Analyzers: c.selectedRules(), Overrides: overrides, Progress: c.progress.update,
	}
	o.Result, err = driver.Run(ctx, o.options)
	c.progress.stop()
	if err != nil {
		return nil, err
	}
	if o.projects, err = project.NewFinder(overrides).Workspace(); err != nil {
		return nil, err
	}
	o.gaps = o.findGaps(c.selectedRules())
	return o, o.checkDeclared()
}

// checkDeclared fails on a declared function that no program matches.
// An analyzer cannot tell, since it sees one program; nor can a run whose settings also serve other modules.
func (o *outcome) checkDeclared() error {
	settings := o.Project.Config
	if len(o.Unmatched) == 0 || settings.Dir != o.Project.Root || len(o.Project.NestedModules())+len(o.Failures) > 0 {
		return nil
	}
	return rule.UnmatchedError(settings, o.Unmatched[0])
}

func (o *outcome) file(pos finding.Pos) string { return filepath.Join(o.Dirs[pos.Package], pos.File) }

// projectOf returns the project of the innermost module that holds a package.
func (o *outcome) projectOf(pkgPath string) *project.Project {
	found, length := o.Project, 0
	for _, p := range o.projects {
		if strings.HasPrefix(pkgPath+"/", p.Path+"/") && len(p.Path) > length {
			found, length = p, len(p.Path)
		}
	}
	return found
}

func (o *outcome) settingsOf(pkgPath string) *config.Config { return o.projectOf(pkgPath).Config }

func (o *outcome) runs(ruleName, pkgPath string) bool {
	return slices.Contains(o.rules, ruleName) && o.settingsOf(pkgPath).Enabled(ruleName)
}

func (o *outcome) complete() bool { return len(o.Failures)+len(o.Skipped)+len(o.gaps) == 0 }

func (o *outcome) failures() []string {
	var failures []string
	for _, failure := range o.Failures {
		failures = append(failures, fmt.Sprintf("%s was not analyzed: %s", failure.Package, failure.Reason))
	}
	return append(failures, o.gaps...)
}

// report returns the outcome ready to be shown.
func (c *command) report(o *outcome) (*render.Report, error) {
	report := &render.Report{
		Findings: o.Findings, Skipped: o.Skipped, Failures: o.failures(), Accepted: len(o.Accepted),
		Remarks: checkIgnores(&o.Result.Result, func(name, pkgPath string) bool { return o.complete() && o.runs(name, pkgPath) }),
		Rules:   c.selectedRules(), Version: release(),
		WorkDir: o.workDir, RootDir: repositoryRoot(o.workDir), File: o.file,
	}
	if c.newFromRev == "" {
		return report, nil
	}
	revision, err := openRevision(o.workDir, c.newFromRev)
	if err == nil {
		err = revision.keepNew(report)
	}
	if err != nil {
		return nil, fmt.Errorf("-new-from-rev: %w", err)
	}
	return report, nil
}

// repositoryRoot returns the top of the git work tree, which CI services take paths from, or else dir itself.
func repositoryRoot(dir string) string {
	for root := dir; ; root = filepath.Dir(root) {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			return root
		}
		if root == filepath.Dir(root) {
			return dir
		}
	}
}
