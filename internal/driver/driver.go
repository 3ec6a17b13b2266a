// Package driver runs the analyzers for the racevet command. It loads packages from go list's metadata and
// their source, compiles nothing, and caches each package's types, code and findings.
package driver

import (
	"context"
	"errors"
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/heap"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/suppress"
)

// Options says what to analyze.
type Options struct {
	// Dir is the folder to run in; empty means the working directory.
	Dir string
	// Patterns are those of the go command; none means ".".
	Patterns []string
	// Tags is the value of -tags.
	Tags string
	// Analyzers are the rules. Each returns a *rule.Result.
	Analyzers []*analysis.Analyzer
	// Overrides holds the flags that change the configuration. Run sets its Dir, Build and Standard.
	Overrides project.Overrides
	// CacheDir is the cache's folder, or CacheOff. If empty it is $RACEVET_CACHE, or else in the user's cache folder.
	CacheDir string
	// Progress, if set, is told how many packages are done. A root is done once it is judged. Calls do not overlap.
	Progress func(done, total int)
}

// Result is what a run found in the packages that the patterns name.
type Result struct {
	// Result merges those of all rules and roots. Each list is sorted by position and has no duplicates.
	// Unmatched lists the functions that no program has, and is empty unless the run judged them all.
	rule.Result
	// Failures lists the packages that could not be analyzed, among those named, their imports and their importers.
	// With any, the run is not clean.
	Failures []Failure
	// Packages lists the analyzed packages that the patterns name, sorted.
	Packages []string
	// Notes holds the ignore comments and generated files of each of Packages.
	Notes map[string]*suppress.Notes
	// Dirs maps the import path of every loaded package to its absolute folder.
	Dirs map[string]string
	// NestedModules lists the absolute folders of modules that a ... pattern left out.
	NestedModules []string
	// Project is the project of Options.Dir.
	Project *project.Project
	// Fresh lists the followed packages that were analyzed by this run, and not taken from the cache.
	Fresh []string
	// Traced lists those of them whose programs had to be traced.
	Traced []string
}

// Failure is a package that could not be analyzed.
type Failure struct {
	// Package is an import path, or a pattern that names no package.
	Package string
	Reason  string
}

// maxAttempts bounds the restarts of a run whose files keep changing.
const maxAttempts = 6

// Run analyzes the packages that the patterns name, as part of every program that imports them.
// It returns an error if nothing could be analyzed, and lists single packages that could not in Result.Failures.
func Run(ctx context.Context, options Options) (*Result, error) {
	if err := analysis.Validate(options.Analyzers); err != nil {
		return nil, err
	}
	heap.Tune()
	var err error
	if options.Dir, err = filepath.Abs(options.Dir); err != nil {
		return nil, err
	}
	if len(options.Patterns) == 0 {
		options.Patterns = []string{"."}
	}
	listing, err := list(ctx, options)
	if err != nil {
		return nil, err
	}
	cache := openCache(options.CacheDir)
	defer cache.close()
	return analyzeListing(ctx, options, listing, cache)
}

// analyzeListing starts over when an attempt learns that it ran on a false premise. The cache keeps that cheap.
func analyzeListing(ctx context.Context, options Options, listing *listing, cache *cache) (*Result, error) {
	premise := premise{finder: listing.finder}
	var fresh []string
	for range maxAttempts {
		attempt, err := newAttempt(options, listing, cache, premise)
		if err == nil {
			err = attempt.run(ctx)
			fresh = append(fresh, attempt.fresh()...)
		}
		switch {
		case errors.Is(err, errChanged):
		case errors.Is(err, errEvicted) && !cache.writeOnly:
			cache.writeOnly = true
		case err != nil:
			return nil, err
		case attempt.needsRealCgo():
			premise.realCgo = true
		case attempt.needsNewRoots():
			premise.rerooted, premise.finder = true, listing.finder.Without(attempt.broken())
		default:
			return attempt.result(fresh)
		}
	}
	return nil, errChanged
}
