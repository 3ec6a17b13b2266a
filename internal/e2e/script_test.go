package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"racevet": func() { cli.Main(analyzers.All()) }})
}

func TestCommand(t *testing.T) { runScripts(t, "command") }

// runScripts runs a folder of testdata. Scripts find the binary in $RACEVET, and this repository in $CHECKOUT.
func runScripts(t *testing.T, folder string) {
	checkout, err := filepath.Abs(filepath.Join("..", ".."))
	require.NoError(t, err)
	binary, err := exec.LookPath("racevet")
	require.NoError(t, err)
	vars := []string{"CHECKOUT=" + checkout, "RACEVET=" + binary, "RACEVET_CACHE=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		vars = append(vars, "GIT_"+role+"_NAME=test", "GIT_"+role+"_EMAIL=test@example.com")
	}
	inherited := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GONOSUMDB", "GOTOOLCHAIN"}
	values, err := exec.Command("go", append([]string{"env"}, inherited...)...).Output()
	require.NoError(t, err)
	for i, value := range strings.Split(string(values), "\n")[:len(inherited)] {
		vars = append(vars, inherited[i]+"="+value)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", folder),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, vars...), "HOME="+filepath.Join(env.WorkDir, ".tmp"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "fixture": fixture, "replace": replace, "findings": findings},
	})
}

// exits STATUS PROGRAM ARGS... runs a program and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// fixture NAME DIR unpacks an archive of testdata/fixtures.
func fixture(ts *testscript.TestScript, _ bool, args []string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "fixtures", args[0]+".txtar"))
	ts.Check(err)
	files, err := txtar.FS(archive)
	ts.Check(err)
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), files))
}

// replace FILE OLD NEW replaces every OLD in a file. Both are read as Go strings.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	from, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	to, err := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(err)
	content := ts.ReadFile(args[0])
	if !strings.Contains(content, from) {
		ts.Fatalf("%s holds no %q", args[0], from)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(content, from, to)), 0o666))
}

var findingLine = regexp.MustCompile(`(?m)^(?:\./)?(\S+\.go:\d+:\d+: \w+: .*?)(?: \(racevet\))?$`)

// findings FILE saves the findings that the last program printed, sorted and without the driver's own marks.
func findings(ts *testscript.TestScript, _ bool, args []string) {
	var lines []string
	for _, match := range findingLine.FindAllStringSubmatch(ts.ReadFile("stdout")+ts.ReadFile("stderr"), -1) {
		lines = append(lines, match[1]+"\n")
	}
	slices.Sort(lines)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(lines, "")), 0o666))
}
