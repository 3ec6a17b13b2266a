package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
)

// spot is a line of a file.
type spot struct {
	path string
	line int
}

func (l *lab) editComment() error { return l.edit("\n\t// %d %d\n") }

func (l *lab) editFunction() error { return l.edit("\n\tprintln(\"%d %d\");") }

// edit puts a text, with two numbers that make it new, at the top of a function that requests run.
func (l *lab) edit(format string) (err error) {
	if l.edited.path == "" {
		if l.edited, err = l.servedSpot(); err != nil {
			return err
		}
	}
	source, err := os.ReadFile(l.edited.path)
	if err != nil {
		return err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, l.edited.path, source, 0)
	if err != nil {
		return err
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && fset.PositionFor(fn.End(), false).Line >= l.edited.line {
			l.round++
			text := fmt.Appendf(nil, format, l.started, l.round)
			return os.WriteFile(l.edited.path, slices.Insert(source, int(fn.Body.Lbrace-file.FileStart)+1, text...), 0o600)
		}
	}
	return fmt.Errorf("%s:%d is in no function", l.edited.path, l.edited.line)
}

var position = regexp.MustCompile(`^(.*):(\d+):\d+$`)

// servedSpot is the place of the middle finding. Requests or jobs run that code, and it is what a user edits next.
func (l *lab) servedSpot() (spot, error) {
	cmd := exec.Command(l.path("racevet"), "-json", "-strict", "-no-baseline", "-loopreturn=false", "./...")
	cmd.Dir = l.path("module")
	cmd.Env = l.environ(cmd, l.goCache)
	out, err := cmd.Output() // It may fail for its findings.
	var byPackage map[string]map[string][]struct{ Posn, Category string }
	if bad := json.Unmarshal(out, &byPackage); bad != nil {
		return spot{}, errors.Join(err, bad)
	}
	var places []string
	for _, byRule := range byPackage {
		for _, diagnostics := range byRule {
			for _, d := range diagnostics {
				if d.Category != "" && position.MatchString(d.Posn) {
					places = append(places, d.Posn)
				}
			}
		}
	}
	if len(places) == 0 {
		return spot{}, errors.New("racevet -strict finds nothing, so no function is known that requests run; leave this state out with -states")
	}
	slices.Sort(places)
	parts := position.FindStringSubmatch(places[len(places)/2])
	line, err := strconv.Atoi(parts[2])
	return spot{parts[1], line}, err
}
