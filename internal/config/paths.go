package config

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/module"
)

// Abs resolves a path of the configuration, such as Baseline or one of Schemas.
func (c *Config) Abs(name string) string {
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.Dir, name)
}

// Excludes reports whether findings in a file are left out. The path is absolute or relative to Dir.
func (c *Config) Excludes(file string) bool {
	if len(c.Exclude) == 0 {
		return false
	}
	rel, err := filepath.Rel(c.Dir, c.Abs(file))
	if err != nil {
		return false // On another volume, so no pattern can name it.
	}
	rel = filepath.ToSlash(rel)
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		glob := excludeGlob(pattern)
		return doublestar.MatchUnvalidated(glob, rel) || doublestar.MatchUnvalidated(glob+"/**", rel)
	})
}

// excludeGlob anchors a pattern as .gitignore does: one with no inner slash matches at any depth.
func excludeGlob(pattern string) string {
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		pattern = "**/" + pattern
	}
	return strings.TrimPrefix(path.Clean(strings.TrimSuffix(pattern, "/...")), "/")
}

// Follows reports whether a pattern of Follow matches the module path or a prefix of it, as in GOPRIVATE.
func (c *Config) Follows(modulePath string) bool {
	return slices.ContainsFunc(c.Follow, func(pattern string) bool {
		return module.MatchPrefixPatterns(strings.TrimSuffix(pattern, "/..."), modulePath)
	})
}
