package vettool

import (
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/racevet/racevet/internal/project"
)

// prepare returns the .cfg file that unitchecker is to run, or "" if the package is not followed and all is done.
func prepare(cfgFile string, overrides project.Overrides) (string, error) {
	data, err := os.ReadFile(cfgFile)
	if err != nil {
		return "", err
	}
	cfg := new(unitchecker.Config)
	if err := json.Unmarshal(data, cfg); err != nil {
		return "", fmt.Errorf("%s: %w", cfgFile, err)
	}
	overrides.Dir, overrides.MemoDir, overrides.Standard = recordedHome(), runDir(cfgFile), !cfg.VetxOnly
	unit := unitOf(cfg)
	p, err := project.Configure(overrides).Find(unit)
	if err != nil {
		return "", err
	}
	if !p.FollowsUnit(unit) {
		return "", markUnfollowed(cfg)
	}
	if p.Standard && cfg.VetxOnly {
		return "", nil // Within GOROOT this package's turn may come, so nothing is left for go vet to replay.
	}
	if err := project.CheckGoVersion(cfg.GoVersion); err != nil {
		return "", err
	}
	if mayBeReplayed(cfg) {
		cfg.VetxOnly = false
	}
	if err := supplyTypes(cfg, overrides.MemoDir, p.Standard); err != nil {
		return "", err
	}
	if data, err = json.Marshal(cfg); err != nil {
		return "", err
	}
	prepared := filepath.Join(filepath.Dir(cfgFile), "racevet.cfg")
	return prepared, os.WriteFile(prepared, data, 0o600)
}

// runDir returns a folder that lasts as long as this run of go vet: its $WORK, which holds a folder for each unit.
func runDir(cfgFile string) string {
	dir := filepath.Dir(cfgFile)
	if work := filepath.Dir(dir); strings.HasPrefix(filepath.Base(work), "go-build") {
		return work
	}
	return dir
}

func unitOf(cfg *unitchecker.Config) project.Unit {
	unit := project.Unit{Path: cfg.ImportPath, ModulePath: cfg.ModulePath, ModuleVersion: cfg.ModuleVersion} //nolint:staticcheck // Go 1.26 sets no Module.
	if cfg.Module != nil {
		unit.ModulePath, unit.ModuleVersion = cfg.Module.Path, cfg.Module.Version
	}
	unit.Imports = slices.Collect(maps.Keys(cfg.ImportMap))
	for _, file := range cfg.GoFiles {
		// The output of cgo lies elsewhere.
		unit.Files = append(unit.Files, filepath.Join(cfg.Dir, filepath.Base(file)))
	}
	return unit
}

// mayBeReplayed reports whether go vet may later take this facts-only run as the package's full run, and call it clean.
// Go 1.26, known by the missing Module, leaves VetxOnly out of the cache key. A package with tests of its own is
// safe, because its full run is another unit, and would have its findings printed twice.
func mayBeReplayed(cfg *unitchecker.Config) bool {
	return cfg.VetxOnly && cfg.Module == nil && unitOf(cfg).ModuleVersion == "" && !hasInternalTests(cfg)
}

func hasInternalTests(cfg *unitchecker.Config) bool {
	entries, err := os.ReadDir(cfg.Dir)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		path := filepath.Join(cfg.Dir, name)
		if !strings.HasSuffix(name, "_test.go") || name[0] == '_' || name[0] == '.' ||
			slices.Contains(cfg.IgnoredFiles, path) || slices.Contains(cfg.GoFiles, path) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly)
		return err == nil && !strings.HasSuffix(file.Name.Name, "_test")
	})
}
