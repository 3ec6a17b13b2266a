// Package load gives a fix the types and syntax of the whole program. A plain run holds neither at once, and caches
// neither, so only a run that wants patches pays for them.
package load

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix"
	"github.com/racevet/racevet/internal/project"
)

// Plan judges the cures of a run with the given options, and replaces each finding's Fix with the verdict.
// It loads every program that holds one of them. While a part of such a program is broken, few cures can be judged.
func Plan(ctx context.Context, options driver.Options, findings []finding.Finding) (*fix.Plan, error) {
	options.Patterns = nil
	for _, f := range findings {
		if f.Fix != nil && !slices.Contains(options.Patterns, f.Fix.At.Package) {
			options.Patterns = append(options.Patterns, f.Fix.At.Package)
		}
	}
	if options.Patterns == nil {
		return fix.NewPlan(nil), nil
	}
	home, packages, err := Packages(ctx, options)
	if err != nil {
		return nil, err
	}
	plan := fix.NewPlan(home, packages...)
	for i, f := range findings {
		findings[i].Fix = plan.Add(f.Fix)
	}
	return plan, nil
}

// Packages type-checks, from source, the programs that hold the packages which the options name.
func Packages(ctx context.Context, options driver.Options) (*project.Project, []*analysis.Pass, error) {
	result, packages, err := Keeping(ctx, options, nil)
	if err != nil {
		return nil, nil, err
	}
	return result.Project, packages, nil
}

// Keeping is Packages, and also runs some analyzers. Each pass has their results.
func Keeping(ctx context.Context, options driver.Options, analyzers []*analysis.Analyzer) (*driver.Result, []*analysis.Pass, error) {
	var mu sync.Mutex
	var packages []*analysis.Pass
	options.CacheDir, options.Analyzers = driver.CacheOff, []*analysis.Analyzer{{
		Name:     "keep",
		Doc:      "keeps the types and syntax of each package",
		Requires: analyzers,
		Run: func(pass *analysis.Pass) (any, error) {
			mu.Lock()
			defer mu.Unlock()
			if len(packages) > 0 && packages[0].Fset != pass.Fset {
				packages = nil // the driver has started over
			}
			packages = append(packages, pass)
			return nil, nil
		},
	}}
	result, err := driver.Run(ctx, options)
	return result, packages, err
}
