// Package config reads .racevet.yaml, and the same settings from golangci-lint.
package config

import (
	"slices"

	"github.com/racevet/racevet/internal/finding"
)

// DefaultBaseline is the baseline's path unless the configuration names another.
const DefaultBaseline = ".racevet-baseline"

// DefaultMaxUnjudged is the percentage of live store calls that may go unjudged, unless the configuration gives another.
const DefaultMaxUnjudged = 20

// The values of Config.Engine.
const (
	Postgres = "postgres"
	MySQL    = "mysql" // also MariaDB
	SQLite   = "sqlite"
)

// The values of Config.Replicas.
const (
	OneReplica   = "one"
	ManyReplicas = "many"
)

// Config is a project's settings. Its paths are slash paths relative to Dir.
type Config struct {
	// Path is the file that was read; empty if there is none.
	Path string
	// Dir is the folder of Path, or the folder given to Load if there is no file.
	Dir string

	// Enable lists the rules that run; empty means all. Disable is taken from it.
	Enable, Disable []string
	// Damage lists the kinds that are reported; empty means all.
	Damage []finding.Damage
	// Level is the lowest level that is reported; empty means all.
	Level  finding.Level
	Strict bool
	// Generated turns on findings in generated files.
	Generated bool
	// Engine is Postgres, MySQL, SQLite or empty.
	Engine string
	// Replicas says how many copies of a program run at once: OneReplica, ManyReplicas, or empty to tell from the code.
	Replicas string
	// MaxUnjudged is the percentage of live store calls that may go unjudged in a run that counts as complete.
	MaxUnjudged int

	Schemas, Follow, Exclude []string
	Baseline                 string
	Functions                []Function
}

// Role is what a declared function does.
type Role string

// The roles.
const (
	// Lock runs its func argument under a lock, returns the release func, or pairs with an Unlock.
	Lock   Role = "lock"
	Unlock Role = "unlock"
	// Transaction runs its func argument in a transaction.
	Transaction Role = "transaction"
	// Write stores every column of its record argument.
	Write Role = "write"
	// Listener runs its func argument asynchronously.
	Listener Role = "listener"
)

// Function declares what an in-house function does.
type Function struct {
	// Name is import/path.Func or import/path.Type.Method.
	Name string
	Role Role
	// Table is the table of a Write; it may be empty.
	Table string
	// Line is the declaration's line in Config.Path, or 0 if it came from plugin settings.
	Line int
}

// Default returns the settings of a project in dir that has no configuration file.
func Default(dir string) *Config {
	return &Config{Dir: dir, Baseline: DefaultBaseline, MaxUnjudged: DefaultMaxUnjudged}
}

// Enabled reports whether the rule runs.
func (c *Config) Enabled(rule string) bool {
	return (len(c.Enable) == 0 || slices.Contains(c.Enable, rule)) && !slices.Contains(c.Disable, rule)
}

// Wants reports whether findings with this damage are reported.
func (c *Config) Wants(damage finding.Damage) bool {
	return len(c.Damage) == 0 || slices.Contains(c.Damage, damage)
}

// WantsLevel reports whether findings of this level are reported.
func (c *Config) WantsLevel(level finding.Level) bool {
	return c.Level != finding.Error || level == finding.Error
}
