package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// lab is a temporary folder with the tools, their caches and a copy of the module.
type lab struct {
	dir, goCache string
	// started and round make each edit and tag one that no cache has seen.
	started int64
	round   int
	// edited lies in the function that is edited, once that is chosen.
	edited spot
}

// cost is what one run took.
type cost struct {
	// cpu is the user and system time of all its processes.
	wall, cpu time.Duration
	// peak is the most bytes that any one of its processes held.
	peak int64
}

func newLab(dir, module, goCache string) (*lab, error) {
	l := &lab{dir: dir, started: time.Now().UnixNano()}
	var err error
	if l.goCache, err = filepath.Abs(cmp.Or(goCache, l.path("gocache-staticcheck"))); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(module, "go.mod")); err != nil {
		return nil, err
	}
	if err := os.CopyFS(l.path("module"), os.DirFS(module)); err != nil {
		return nil, err
	}
	// Staticcheck would skip what does not load, and so look faster than it is. This also fetches what is missing.
	if _, err := goOutput(l.path("module"), "list", "-deps", "-test", "./..."); err != nil {
		return nil, fmt.Errorf("the module must load without errors, with its go:embed files in place: %w", err)
	}
	if _, err := goOutput("..", "build", "-o", l.path("racevet"), "./cmd/racevet"); err != nil {
		return nil, err
	}
	_, err = goOutput(".", "build", "-o", dir, "./factonly", "honnef.co/go/tools/cmd/staticcheck")
	return l, err
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

func goOutput(dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, &stderr)
	}
	return out, nil
}

func (l *lab) environ(cmd *exec.Cmd, goCache string) []string {
	return append(cmd.Environ(), "GOCACHE="+goCache, "GOCACHEPROG=",
		"RACEVET_CACHE="+l.path("linters/racevet"), "STATICCHECK_CACHE="+l.path("linters/staticcheck"))
}

// time runs a command in the module. A linter may exit 1 for its findings, but nothing may fail to analyze.
func (l *lab) time(goCache, name string, args ...string) (cost, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = l.path("module")
	cmd.Env = l.environ(cmd, goCache)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && name != "go" && !bytes.Contains(out, []byte("(compile)")) {
		err = nil
	}
	if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", filepath.Base(name), err, out)
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak <<= 10 // Others count in KiB.
	}
	return cost{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak}, nil
}
