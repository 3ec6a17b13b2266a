// Package vettool speaks go vet's -vettool protocol. It prepares each unit of work, and leaves the analysis to unitchecker.
package vettool

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/heap"
	"github.com/racevet/racevet/internal/project"
)

// Invoked reports whether the arguments, without the program's name, come from go vet.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if len(args) == 1 && (last == "-V=full" || last == "-flags") {
		return true
	}
	if !strings.HasSuffix(last, ".cfg") {
		return false
	}
	info, err := os.Stat(last)
	return err == nil && !info.IsDir()
}

// Main serves the call of go vet that os.Args holds, and exits.
func Main(analyzers []*analysis.Analyzer) {
	flag.Bool("strict", false, "also report findings that rest on weaker evidence")
	flag.Func("level", "lowest `level` to report: error or warning", func(text string) error {
		_, err := config.ParseLevel(text)
		return err
	})
	args := os.Args[1:]
	switch last := &args[len(args)-1]; *last {
	case "-flags":
	case "-V=full":
		exit(printVersion())
	default:
		prepared, err := prepare(*last, overridesOf(args))
		if err != nil || prepared == "" {
			exit(err)
		}
		*last = prepared
		heap.Tune()
	}
	unitchecker.Main(analyzers...)
}

func exit(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "racevet:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

// printVersion answers the call that go vet makes once per run. The answer is part of every cache key, and the only
// way to make go vet notice a change to the configuration, the schema or the roots.
func printVersion() error {
	if err := project.CheckGoVersion(os.Getenv("GOVERSION")); err != nil {
		return err
	}
	build, err := driver.BuildID()
	if err != nil {
		return err
	}
	fingerprint, err := project.NewFinder(project.Overrides{}).Fingerprint()
	if err != nil {
		return err
	}
	if err := recordHome(); err != nil {
		return err
	}
	_, err = fmt.Printf("racevet version devel buildID=%x\n", sha256.Sum256([]byte(build+fingerprint)))
	return err
}

// overridesOf reads the flags that are needed before unitchecker parses them, which is also when it rejects bad ones.
func overridesOf(args []string) project.Overrides {
	var overrides project.Overrides
	var tags string
	for i, arg := range args[:len(args)-1] {
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg, "-"), "=")
		text := value
		if !hasValue {
			text = args[i+1]
		}
		switch strings.TrimPrefix(name, "-") {
		case "strict":
			on, _ := strconv.ParseBool(value)
			overrides.Strict = strings.HasPrefix(arg, "-") && (on || !hasValue)
		case "tags":
			tags = text
		case "level":
			overrides.Level, _ = config.ParseLevel(text)
		}
	}
	overrides.Build = project.BuildContext(tags)
	return overrides
}
