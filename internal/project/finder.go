package project

import (
	"cmp"
	"go/build"
	"path/filepath"
	"slices"
	"sync"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
)

// Overrides is what a command line or a plugin's settings add to the configuration file. The zero value adds nothing.
type Overrides struct {
	// Dir is the folder in which the user runs the tool; empty means the working directory.
	Dir string
	// Settings replace the keys of the file that they hold.
	Settings config.Settings
	// Strict turns strict mode on.
	Strict bool
	// Level, if set, replaces the lowest level that is reported.
	Level finding.Level
	// Baseline replaces the baseline's path. It is absolute, or relative to Dir.
	Baseline string
	// NoBaseline sets Config.Baseline to "", so that every finding is reported.
	NoBaseline bool
	// Standard has std and cmd analyzed even from outside of GOROOT.
	Standard bool
	// Build decides which files count; nil means BuildContext("").
	Build *build.Context
	// MemoDir is a folder in which the processes of one run share the scan of the workspace.
	MemoDir string
}

// Finder opens each module of a run once. It is safe for concurrent use.
type Finder struct {
	overrides Overrides
	// broken holds the packages that do not count as importers.
	broken     []string
	projects   memo[*Project]
	followers  memo[*Project]
	workspaces memo[*workspace]
}

// NewFinder returns a finder that applies the overrides to every project.
func NewFinder(overrides Overrides) *Finder {
	if overrides.Build == nil {
		overrides.Build = BuildContext("")
	}
	return &Finder{overrides: overrides}
}

// Without returns a finder for which the packages do not exist, so that what only they import becomes a root.
func (f *Finder) Without(broken []string) *Finder {
	return &Finder{overrides: f.overrides, broken: broken}
}

// Find returns the project of a package. For a dependency, that is the project which depends on it.
func (f *Finder) Find(unit Unit) (*Project, error) {
	if unit.isDependency() {
		return f.followers.get(unit.ModulePath, func() (*Project, error) { return f.follower(unit.ModulePath) })
	}
	var fallback *Module
	for _, file := range unit.Files {
		dir := filepath.Dir(file)
		module, err := enclosingModule(dir)
		if err != nil {
			return nil, err
		}
		if module.importPath(dir) == unit.Path {
			return f.open(module)
		}
		if fallback == nil || fallback.Path == "" {
			fallback = &module
		}
	}
	if fallback == nil {
		return f.Home()
	}
	return f.open(*fallback)
}

// Home returns the project of the folder in which the user runs the tool.
func (f *Finder) Home() (*Project, error) {
	dir, err := filepath.Abs(f.overrides.Dir)
	if err != nil {
		return nil, err
	}
	module, err := enclosingModule(dir)
	if err != nil {
		return nil, err
	}
	return f.open(module)
}

// Workspace returns the home project, then those of the other modules of its go.work.
func (f *Finder) Workspace() ([]*Project, error) {
	home, err := f.Home()
	if err != nil {
		return nil, err
	}
	projects := []*Project{home}
	for _, module := range home.workspace.modules {
		if module != home.Module {
			p, err := f.open(module)
			if err != nil {
				return nil, err
			}
			projects = append(projects, p)
		}
	}
	return projects, nil
}

func (f *Finder) follower(modulePath string) (*Project, error) {
	projects, err := f.Workspace()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(projects, func(p *Project) bool { return p.Config.Follows(modulePath) })
	return projects[max(i, 0)], nil
}

func (f *Finder) open(module Module) (*Project, error) {
	return f.projects.get(module.Root, func() (*Project, error) {
		p := &Project{Module: module, Standard: module.isStandard(), overrides: f.overrides}
		home, err := filepath.Abs(f.overrides.Dir)
		if err != nil {
			return nil, err
		}
		if p.Standard && !p.overrides.Standard {
			at, err := enclosingModule(home)
			if err != nil {
				return nil, err
			}
			p.overrides.Standard = at.isStandard()
		}
		if p.Config, err = f.configure(module.Root, home); err != nil {
			return nil, err
		}
		if p.workspace, err = f.workspaceOf(module, home); err != nil {
			return nil, err
		}
		p.sqlFiles = sync.OnceValues(p.readSQL)
		p.groups = sync.OnceValue(p.findGroups)
		return p, nil
	})
}

func (f *Finder) configure(root, home string) (*config.Config, error) {
	settings, err := config.Load(root)
	if err != nil {
		return nil, err
	}
	if settings, err = settings.Overlay(f.overrides.Settings); err != nil {
		return nil, err
	}
	settings.Strict = settings.Strict || f.overrides.Strict
	settings.Level = cmp.Or(f.overrides.Level, settings.Level)
	switch baseline := f.overrides.Baseline; {
	case f.overrides.NoBaseline:
		settings.Baseline = ""
	case filepath.IsAbs(baseline):
		settings.Baseline = filepath.ToSlash(baseline)
	case baseline != "":
		settings.Baseline = filepath.ToSlash(filepath.Join(home, baseline))
	}
	return settings, nil
}

// memo computes the value of each key once.
type memo[V any] struct{ entries sync.Map }

func (m *memo[V]) get(key string, compute func() (V, error)) (V, error) {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValues(compute))
	}
	return entry.(func() (V, error))()
}
