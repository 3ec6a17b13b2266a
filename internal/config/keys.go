package config

import (
	"fmt"
	"go/token"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/racevet/racevet/internal/finding"
)

// Rules names every rule that a configuration may mention.
var Rules = []string{
	"lazyinit", "checkact", "fullupdate", "txlock", "loopreturn",
	"stalecache", "deferstate", "clearrebuild", "splitwrite", "slotleak", "lockowner",
}

var levels = []finding.Level{finding.Error, finding.Warning}

// ParseLevel reads the value of a -level flag.
func ParseLevel(text string) (finding.Level, error) {
	level, exact := nearest(text, levels)
	if !exact {
		return "", fmt.Errorf("choose one of %s", join(levels))
	}
	return level, nil
}

func (d *decoder) config(c *Config, root *yaml.Node) {
	d.mapping(root, "the configuration", keys{
		"rules": func(n *yaml.Node) {
			d.mapping(n, "rules", keys{
				"enable":  func(n *yaml.Node) { c.Enable = list(n, d.rule) },
				"disable": func(n *yaml.Node) { c.Disable = list(n, d.rule) },
			})
		},
		"damage":    func(n *yaml.Node) { c.Damage = list(n, d.damage) },
		"level":     func(n *yaml.Node) { c.Level, _ = choose(d, n, "level", levels) },
		"strict":    func(n *yaml.Node) { c.Strict = d.boolean(n) },
		"generated": func(n *yaml.Node) { c.Generated = d.boolean(n) },
		"engine":    func(n *yaml.Node) { c.Engine = d.engine(n) },
		"replicas": func(n *yaml.Node) {
			c.Replicas, _ = choose(d, n, "number of replicas", []string{OneReplica, ManyReplicas})
		},
		"max-unjudged": func(n *yaml.Node) { c.MaxUnjudged = d.percentage(n) },
		"exclude":      func(n *yaml.Node) { c.Exclude = list(n, d.glob) },
		"schemas":      func(n *yaml.Node) { c.Schemas = list(n, d.path) },
		"follow":       func(n *yaml.Node) { c.Follow = list(n, d.modulePattern) },
		"baseline":     func(n *yaml.Node) { c.Baseline = d.path(n) },
		"functions":    func(n *yaml.Node) { c.Functions = list(n, d.function) },
	})
}

func (d *decoder) rule(n *yaml.Node) string {
	rule, _ := choose(d, n, "rule", Rules)
	return rule
}

func (d *decoder) damage(n *yaml.Node) finding.Damage {
	damage, _ := choose(d, n, "kind of damage", finding.Damages)
	return damage
}

func (d *decoder) engine(n *yaml.Node) string {
	engine, _ := choose(d, n, "engine", []string{Postgres, "postgresql", MySQL, "mariadb", SQLite, "sqlite3"})
	switch engine {
	case "postgresql":
		return Postgres
	case "mariadb":
		return MySQL
	case "sqlite3":
		return SQLite
	}
	return engine
}

func (d *decoder) percentage(n *yaml.Node) int {
	text, ok := d.text(n, "percentage")
	percent, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(text, "%")))
	if ok && (err != nil || percent < 0 || percent > 100) {
		d.fail(n, "%.64q is not a whole percentage from 0 to 100", text)
	}
	return percent
}

// path reads a path. One file serves every system, so a backslash is a separator on all of them.
func (d *decoder) path(n *yaml.Node) string {
	text, _ := d.text(n, "path")
	return strings.ReplaceAll(text, `\`, "/")
}

func (d *decoder) glob(n *yaml.Node) string {
	pattern := d.path(n)
	if strings.HasPrefix(pattern, "!") {
		d.fail(n, "negated patterns such as %q are not supported", pattern)
	} else if !doublestar.ValidatePattern(pattern) {
		d.fail(n, "malformed path pattern %q", pattern)
	}
	return pattern
}

func (d *decoder) modulePattern(n *yaml.Node) string {
	pattern, _ := d.text(n, "module path pattern")
	if _, err := path.Match(pattern, ""); err != nil || strings.ContainsAny(pattern, " @:") {
		d.fail(n, "malformed module path pattern %q; write it like example.com/team/*", pattern)
	}
	return pattern
}

func (d *decoder) function(n *yaml.Node) Function {
	f := Function{Line: d.line(n)}
	before := len(d.errs)
	d.mapping(n, "a function", keys{
		"name": func(n *yaml.Node) { f.Name, f.Line = d.functionName(n), d.line(n) },
		"role": func(n *yaml.Node) {
			f.Role, _ = choose(d, n, "role", []Role{Lock, Unlock, Transaction, Write, Listener})
		},
		"table": func(n *yaml.Node) { f.Table, _ = d.text(n, "table name") },
	})
	switch {
	case len(d.errs) > before:
	case f.Name == "" || f.Role == "":
		d.fail(n, "a function needs a name and a role")
	case f.Table != "" && f.Role != Write:
		d.fail(n, "only the role %q takes a table", Write)
	}
	return f
}

var (
	// receiverForm matches (*import/path.Type).Method and import/path.(*Type).Method.
	receiverForm = regexp.MustCompile(`^([^()]*)\(\*?([^()]+)\)(\.[^()]+)$`)
	typeParams   = regexp.MustCompile(`\[[^\]]*\]`)
)

func (d *decoder) functionName(n *yaml.Node) string {
	text, ok := d.text(n, "function name")
	name := receiverForm.ReplaceAllString(typeParams.ReplaceAllString(text, ""), "$1$2$3")
	dot := strings.LastIndex(name, ".")
	if ok && (dot <= 0 || !token.IsIdentifier(name[dot+1:]) || strings.ContainsAny(name, "()* ")) {
		d.fail(n, "malformed function name %q; write import/path.Func or import/path.Type.Method", text)
	}
	return name
}
