package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
)

var formats = []string{"terminal", "plain", "json", "sarif", "github"}

type options struct {
	format, tags, newFromRev string
	level                    finding.Level
	strict, noBaseline       bool
	fix, diff, blind         bool
	version                  bool
	switched                 map[string]bool // the rules that a flag turns on or off
}

func (o *options) flagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("racevet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("format", "output `format`: "+strings.Join(formats, ", ")+" (default: terminal, or plain when piped)", o.setFormat)
	flags.BoolFunc("json", "short for -format json, the shape of go vet -json", func(value string) error {
		if on, err := strconv.ParseBool(value); err != nil || !on {
			return err
		}
		return o.setFormat("json")
	})
	flags.StringVar(&o.tags, "tags", "", "comma-separated build `tags`")
	flags.StringVar(&o.newFromRev, "new-from-rev", "", "report only findings with a step that changed since the git `revision`")
	flags.Func("level", "lowest `level` to report: error or warning (default: warning)", func(text string) (err error) {
		o.level, err = config.ParseLevel(text)
		return err
	})
	flags.BoolVar(&o.strict, "strict", false, "also report findings that rest on weaker evidence")
	flags.BoolVar(&o.noBaseline, "no-baseline", false, "also report the findings that the baseline accepts")
	flags.BoolVar(&o.fix, "fix", false, "apply the mechanical cures, then report what is left")
	flags.BoolVar(&o.diff, "diff", false, "print the mechanical cures as a patch, and change nothing")
	flags.BoolVar(&o.blind, "blind", false, "list the store calls that racevet could not judge")
	flags.BoolVar(&o.version, "version", false, "print the version")
	return flags
}

func (o *options) setFormat(name string) error {
	switch name = strings.ToLower(name); {
	case !slices.Contains(formats, name):
		return fmt.Errorf("choose one of %s", strings.Join(formats, ", "))
	case o.format != "" && o.format != name:
		return fmt.Errorf("the format is already %s", o.format)
	}
	o.format = name
	return nil
}

// parse reads the flags, wherever they stand, and returns the other arguments.
func (c *command) parse(args []string) ([]string, error) {
	flags := c.flagSet()
	c.switched = map[string]bool{}
	for _, rule := range c.rules {
		flags.BoolFunc(rule.Name, "", func(value string) (err error) {
			c.switched[rule.Name], err = strconv.ParseBool(value)
			return err
		})
	}
	var words []string
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, fmt.Errorf("%w; see racevet -h", err)
		}
		if args = flags.Args(); len(args) > 0 {
			words, args = append(words, args[0]), args[1:]
		}
	}
	switch {
	case c.blind && (c.fix || c.diff || c.format != "" || c.newFromRev != ""):
		return nil, errors.New("-blind prints its own list, and takes none of -fix, -diff, -format and -new-from-rev")
	case c.diff && c.format != "":
		return nil, errors.New("-diff prints a patch, and takes no format")
	case len(c.selectedRules()) == 0:
		return nil, errors.New("every rule is turned off")
	}
	return words, nil
}

// refuseCheckFlags fails on the flags that say what to do with a list of findings, for a subcommand that prints none.
func (o *options) refuseCheckFlags(subcommand string) error {
	if slices.Contains([]bool{o.fix, o.diff, o.blind, o.format != "", o.newFromRev != ""}, true) {
		return fmt.Errorf("%s takes only -strict, -level, -tags and the rules' flags", subcommand)
	}
	return nil
}

func (c *command) picksRules() bool {
	return slices.Contains(slices.Collect(maps.Values(c.switched)), true)
}

// selectedRules reads the rules' flags as go vet does: those turned on, or else all but those turned off.
func (c *command) selectedRules() []*analysis.Analyzer {
	return slices.DeleteFunc(slices.Clone(c.rules), func(rule *analysis.Analyzer) bool {
		on, switched := c.switched[rule.Name]
		return !on && (switched || c.picksRules())
	})
}

// overrides lets the flags win over the configuration file, so a rule that is asked for always runs.
func (c *command) overrides() (project.Overrides, error) {
	overrides := project.Overrides{Strict: c.strict, Level: c.level, NoBaseline: c.noBaseline}
	if !c.picksRules() {
		return overrides, nil
	}
	var err error
	overrides.Settings, err = config.ParseSettings(map[string]map[string][]string{"rules": {"enable": names(c.selectedRules()), "disable": {}}})
	return overrides, err
}

func names(rules []*analysis.Analyzer) []string {
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	return names
}
