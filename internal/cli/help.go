package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/racevet/racevet/internal/render"
)

// releaseVersion is set by the linker in release archives.
var releaseVersion string

// version also names the Go release, since racevet cannot read code for a newer one.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("%s (%s, commit %s)", release(), runtime.Version(), commitOf(info))
}

// commitOf reads what the go command has recorded: the state of a clone, or the version of a module that it fetched.
func commitOf(info *debug.BuildInfo) string {
	if info == nil {
		return "unknown"
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	fetched, _ := module.PseudoVersionRev(info.Main.Version) // Any other version names no commit.
	commit := fmt.Sprintf("%.12s", cmp.Or(settings["vcs.revision"], fetched, "unknown"))
	if settings["vcs.modified"] == "true" {
		return commit + " with changes"
	}
	return commit
}

func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && releaseVersion == "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return releaseVersion
}

const usageText = `racevet finds logic races in Go services: code that is wrong under some
interleaving of two goroutines, requests or replicas, however well it locks.

Usage:
  racevet [flags] [packages]                 check packages (default ./...)
  racevet baseline write [flags] [packages]  accept today's findings
  racevet baseline prune [flags] [packages]  drop the entries that are cured
  racevet why [flags] FILE:LINE              say what was concluded about a store call
  racevet prove [flags] FILE:LINE            print a racetest test for a finding
  racevet rules                              list the rules
  racevet explain RULE                       show a rule, with examples
  go vet -vettool=$(which racevet) ./...     check through go vet

Flags:
%s  -RULE, -RULE=false      run only the rules named, or all but those

Rules: %s

Silence a finding with //racevet:ignore RULE reason, on or above its line.
Settings are read from .racevet.yaml.

Exit status: 0 clean, 1 findings, 2 something could not be analyzed or judged.
`

func (c *command) usage() string {
	var flags strings.Builder
	new(options).flagSet().VisitAll(func(f *flag.Flag) {
		value, text := flag.UnquoteUsage(f)
		fmt.Fprintf(&flags, "  %-24s%s\n", "-"+f.Name+" "+strings.ToUpper(value), text)
	})
	return fmt.Sprintf(usageText, flags.String(), strings.Join(names(c.rules), ", "))
}

func (c *command) listRules() error {
	var list strings.Builder
	for _, rule := range c.rules {
		fmt.Fprintf(&list, "%-13s%s\n", rule.Name, strings.TrimPrefix(render.Summary(rule), rule.Name+" "))
	}
	return c.print(list.String())
}

func (c *command) explain(args []string) error {
	if len(args) != 1 {
		return errors.New("explain takes one rule; racevet rules lists them")
	}
	index := slices.Index(names(c.rules), strings.ToLower(args[0]))
	if index < 0 {
		return errors.New(unknownRule(args[0], names(c.rules)))
	}
	return c.print(render.Page(c.rules[index]))
}
