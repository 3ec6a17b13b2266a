package proof

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// TestCures follows each cure once, in a copy of the shop. Then racevet finds nothing, and no order does damage.
func TestCures(t *testing.T) {
	if *check {
		t.Skip("it runs the other tests with -check")
	}
	clone, err := filepath.Abs("../../..")
	must(t, err)
	racevet, shop := filepath.Join(t.TempDir(), "racevet"), t.TempDir()
	run(t, clone, 0, "go", "build", "-o", racevet, "./cmd/racevet")
	must(t, os.CopyFS(shop, os.DirFS("..")))

	var errors []string
	for _, match := range regexp.MustCompile(`(?m)^\S+: (\w+): .*\[error\]`).FindAllStringSubmatch(run(t, shop, 1, racevet, "./..."), -1) {
		errors = append(errors, match[1])
	}
	if slices.Sort(errors); !slices.Equal(errors, []string{"checkact", "fullupdate", "lazyinit", "loopreturn", "txlock"}) {
		t.Errorf("racevet reports %v", errors)
	}

	run(t, shop, 0, "git", "apply", "_proof/cures.patch")
	run(t, shop, 0, racevet, "-strict", "./...")
	proof := filepath.Join(shop, "_proof")
	for _, module := range []string{"racetest", "racetest/raceredis"} {
		run(t, proof, 0, "go", "mod", "edit", "-replace", "github.com/racevet/racevet/"+module+"="+filepath.Join(clone, module))
	}
	t.Log(run(t, proof, 0, "go", "test", "-v", "-check"))
}

// run gives the output of a command that must exit with a status.
func run(t *testing.T, dir string, status int, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}
