package driver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/racevet/racevet/internal/project"
)

// goCommand runs the go command as the user would.
type goCommand struct {
	dir, tags string
}

// goEnv is the part of go env that loading depends on.
type goEnv struct {
	GOVERSION, GOOS, GOARCH, GOFLAGS, GOMOD, GOWORK, GOMODCACHE, CC string

	CgoEnabled string `json:"CGO_ENABLED"`
}

// listed is a package as go list describes it. Asking for no more than this keeps go list from
// running cgo, stamping builds and resolving go:embed patterns.
type listed struct {
	ImportPath, Name, Dir string
	Goroot, DepOnly       bool
	Module                *struct {
		Path, Version, GoVersion string
		Main                     bool
	}
	GoFiles, CgoFiles, CFiles, HFiles, CompiledGoFiles []string
	Imports                                            []string
	ImportMap                                          map[string]string
	Error                                              *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,Goroot,DepOnly,Module,GoFiles,CgoFiles,CFiles,HFiles,Imports,ImportMap,Error"

// problem returns go list's complaint about the package, or "".
func (l *listed) problem() string {
	switch {
	case l.Error == nil:
		return ""
	case l.Error.Pos == "":
		return l.Error.Err
	}
	return l.Error.Pos + ": " + l.Error.Err
}

var requiresGo = regexp.MustCompile(`requires go >= ([0-9][0-9a-z.]*)`)

func (g goCommand) run(ctx context.Context, args ...string) (stdout *bytes.Buffer, stderr string, err error) {
	var out, messages bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = g.dir, &out, &messages
	if os.Getenv("GOGC") == "" {
		cmd.Env = append(cmd.Environ(), "GOGC=400")
	}
	err = cmd.Run()
	stderr = strings.TrimSpace(messages.String())
	switch {
	case err == nil:
		return &out, stderr, nil
	case ctx.Err() != nil:
		return nil, "", ctx.Err()
	case stderr == "":
		return nil, "", fmt.Errorf("go %s: %w", args[0], err)
	}
	err = errors.New(stderr)
	if needed := requiresGo.FindStringSubmatch(stderr); needed != nil {
		err = errors.Join(err, project.CheckGoVersion("go"+needed[1]))
	}
	return nil, "", err
}

func (g goCommand) env(ctx context.Context) (*goEnv, error) {
	out, _, err := g.run(ctx, "env", "-json", "GOVERSION", "GOOS", "GOARCH", "GOFLAGS", "GOMOD", "GOWORK", "GOMODCACHE", "CC", "CGO_ENABLED")
	if err != nil {
		return nil, err
	}
	env := new(goEnv)
	return env, json.Unmarshal(out.Bytes(), env)
}

func (e *goEnv) buildContext(tags string) *build.Context {
	context := project.BuildContextOf(tags, e.GOFLAGS, e.GOVERSION)
	context.GOOS, context.GOARCH, context.CgoEnabled = e.GOOS, e.GOARCH, e.CgoEnabled == "1"
	return context
}

// list returns the packages, each after its imports, and the go command's warnings.
func (g goCommand) list(ctx context.Context, flags, patterns []string) ([]*listed, string, error) {
	args := append([]string{"list", "-e", "-pgo=off"}, flags...)
	if g.tags != "" {
		args = append(args, "-tags="+g.tags)
	}
	out, warnings, err := g.run(ctx, append(append(args, "--"), patterns...)...)
	if err != nil {
		return nil, "", err
	}
	var packages []*listed
	for decoder := json.NewDecoder(out); ; {
		pkg := new(listed)
		if err := decoder.Decode(pkg); errors.Is(err, io.EOF) {
			return packages, warnings, nil
		} else if err != nil {
			return nil, "", fmt.Errorf("reading go list's output: %w", err)
		}
		// Tests are not analyzed, so one that is half written harms nothing. A shell makes such a file for "racevet prove".
		if pkg.Error != nil && strings.Contains(pkg.Error.Pos, "_test.go:") {
			pkg.Error = nil
		}
		packages = append(packages, pkg)
	}
}

// cgo returns the files that the compiler would see for one package.
func (g goCommand) cgo(ctx context.Context, pkg *listed) ([]string, error) {
	patterns := []string{pkg.ImportPath}
	if pkg.ImportPath == "command-line-arguments" {
		patterns = inDir(pkg.Dir, pkg.GoFiles, pkg.CgoFiles)
	}
	packages, warnings, err := g.list(ctx, []string{"-compiled", "-json=CompiledGoFiles,Error"}, patterns)
	switch {
	case err != nil:
		return nil, err
	case len(packages) == 1 && packages[0].Error != nil:
		return nil, errors.New(strings.TrimSpace(packages[0].problem()))
	case len(packages) != 1 || len(packages[0].CompiledGoFiles) <= len(pkg.GoFiles):
		return nil, fmt.Errorf("cgo failed: %s", warnings)
	}
	return inDir(pkg.Dir, packages[0].CompiledGoFiles), nil
}
