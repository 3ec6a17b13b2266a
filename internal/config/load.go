package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"
)

// MaxSize is the largest configuration that is read, in bytes.
const MaxSize = 256 << 10

// Load reads the configuration of the module in dir: the nearest .racevet.yaml or .racevet.yml from
// there up to the root of its repository or workspace. With no such file it returns the defaults.
func Load(dir string) (*Config, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, folder := range searchPath(dir) {
		names := present(folder, ".racevet.yaml", ".racevet.yml")
		if len(names) > 1 {
			return nil, fmt.Errorf("%s holds both .racevet.yaml and .racevet.yml; keep one", folder)
		}
		if len(names) == 1 {
			return read(filepath.Join(folder, names[0]))
		}
	}
	return Default(dir), nil
}

// searchPath lists dir and its parents up to the repository's root, or else the workspace's.
func searchPath(dir string) []string {
	var folders []string
	keep := 1
	for {
		folders = append(folders, dir)
		if len(present(dir, ".git", ".hg", ".jj")) > 0 {
			return folders
		}
		if len(present(dir, "go.work")) > 0 {
			keep = len(folders)
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return folders[:keep]
		}
		dir = parent
	}
}

func present(dir string, names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return errors.Is(err, fs.ErrNotExist)
	})
}

func read(path string) (*Config, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	c := Default(filepath.Dir(path))
	c.Path = path
	if err := decode(c, data, origin{name: path, hasLines: true}); err != nil {
		return nil, err
	}
	return c, nil
}

// Settings is a checked set of golangci-lint plugin settings. The zero value changes nothing.
type Settings struct {
	text string
}

var pluginOrigin = origin{name: "racevet settings of golangci-lint"}

// ParseSettings checks the value that golangci-lint hands to a plugin. It has the keys of .racevet.yaml.
func ParseSettings(raw any) (Settings, error) {
	data, err := yaml.Marshal(raw)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", pluginOrigin.name, err)
	}
	return Settings{string(data)}, decode(Default(""), data, pluginOrigin)
}

// Overlay returns a copy of c in which each key that the settings hold replaces the file's.
func (c *Config) Overlay(settings Settings) (*Config, error) {
	overlaid := *c
	if err := decode(&overlaid, []byte(settings.text), pluginOrigin); err != nil {
		return nil, err
	}
	return &overlaid, nil
}
