package reference_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/reference/internal/proofs"
)

// fault is a function that a "// fault: RULE" comment marks.
type fault struct {
	rule, file, name string
	first, last      int
}

type diagnostic struct {
	rule, file, message string
	line                int
}

func (f fault) explains(d diagnostic) bool {
	return d.rule == f.rule && d.file == f.file && f.first <= d.line && d.line <= f.last
}

// mechanical lists the proofs whose broken form racevet -fix cures.
var mechanical = []struct{ proof, form string }{
	{"loopreturn", "broken.Replica"},
	{"lazyinit", "broken.Registry"},
	{"stalecache", "broken.Registry"},
	{"splitwrite", "broken.SplitRoster"},
}

func TestRacevet(t *testing.T) {
	racevet := filepath.Join(t.TempDir(), "racevet")
	execute(t, "..", 0, "go", "build", "-o", racevet, "./cmd/racevet")

	t.Run("findings", func(t *testing.T) {
		module, err := filepath.Abs(".")
		require.NoError(t, err)
		faults, diagnostics := markedFaults(t), analyze(t, racevet, module)
		rules := map[string]bool{}
		for _, f := range faults {
			rules[f.rule] = true
			if !slices.ContainsFunc(diagnostics, f.explains) {
				t.Errorf("missed: %s in %s, at %s:%d", f.rule, f.name, f.file, f.first)
			}
		}
		for _, d := range diagnostics {
			if !slices.ContainsFunc(faults, func(f fault) bool { return f.explains(d) }) {
				t.Errorf("false alarm: %s:%d: %s", d.file, d.line, d.message)
			}
		}
		for _, proof := range proofs.All() {
			assert.Contains(t, rules, proof.Rule(), "no fault is marked for the rule")
		}
	})

	t.Run("fixes", func(t *testing.T) {
		module := filepath.Join(t.TempDir(), "reference")
		require.NoError(t, os.CopyFS(module, os.DirFS(".")))
		require.NoError(t, os.CopyFS(filepath.Join(module, "../racetest"), os.DirFS("../racetest")))
		execute(t, module, 1, racevet, "-fix", "./...")
		prove := buildProve(t, module)

		left := analyze(t, racevet, module)
		for _, cured := range mechanical {
			t.Run(cured.proof, func(t *testing.T) {
				// prove exits 1 here, because it expects a broken form to be violated.
				out := string(execute(t, module, 1, prove, "-form", cured.form, cured.proof))
				assert.Contains(t, out, cured.form+": holds in all")
				assert.NotContains(t, out, "violated in")
				for _, d := range left {
					assert.NotEqual(t, cured.proof, d.rule, "still reported: %s:%d", d.file, d.line)
				}
			})
		}
	})
}

// buildProve builds cmd/prove with the broken forms of a copy. An overlay spares compiling the rest again.
func buildProve(t *testing.T, module string) string {
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	for _, path := range brokenFiles(t) {
		overlay.Replace[path] = filepath.Join(module, path)
	}
	encoded, err := json.Marshal(overlay)
	require.NoError(t, err)
	dir := t.TempDir()
	file, prove := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "prove")
	require.NoError(t, os.WriteFile(file, encoded, 0o600))
	execute(t, ".", 0, "go", "build", "-overlay", file, "-o", prove, "./cmd/prove")
	return prove
}

func brokenFiles(t *testing.T) []string {
	files, err := filepath.Glob(filepath.Join("*", "broken", "*.go"))
	require.NoError(t, err)
	return files
}

// execute returns a command's standard output. It may exit with any code up to worst.
func execute(t *testing.T, dir string, worst int, command ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() && worst > 0 {
		// The test goes on after a partial analysis, so that one run lists everything that is wrong.
		assert.LessOrEqual(t, exit.ExitCode(), worst, "exit code of %v\n%s", command, &stderr)
		return out
	}
	require.NoError(t, err, "%v\n%s", command, &stderr)
	return out
}

var position = regexp.MustCompile(`^(.*):(\d+):\d+$`)

// note is a message at a place, as racevet -json prints a finding and each thing related to it.
type note struct {
	Posn, Message string
	Related       []note
}

// places lists where a finding is reported, and the other places that it stands for.
func (n note) places() []string {
	places := []string{n.Posn}
	for _, related := range n.Related {
		if strings.HasPrefix(related.Message, "also in ") {
			places = append(places, related.Posn)
		}
	}
	return places
}

// analyze gives a diagnostic for each place of each finding.
func analyze(t *testing.T, racevet, module string) []diagnostic {
	var all []diagnostic
	for stream := json.NewDecoder(bytes.NewReader(execute(t, module, 1, racevet, "-json", "./..."))); stream.More(); {
		var packages map[string]map[string][]note
		require.NoError(t, stream.Decode(&packages))
		for _, rules := range packages {
			for rule, findings := range rules {
				for _, finding := range findings {
					for _, place := range finding.places() {
						at := position.FindStringSubmatch(place)
						require.NotNil(t, at, place)
						line, err := strconv.Atoi(at[2])
						require.NoError(t, err)
						file := strings.TrimPrefix(at[1], module+string(filepath.Separator))
						all = append(all, diagnostic{rule: rule, file: file, line: line, message: finding.Message})
					}
				}
			}
		}
	}
	return all
}

func markedFaults(t *testing.T) []fault {
	var faults []fault
	for _, path := range brokenFiles(t) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, path, nil, parser.ParseComments)
		require.NoError(t, err)
		for _, comment := range file.Comments {
			rule, marks := strings.CutPrefix(strings.TrimSpace(comment.Text()), "fault: ")
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && marks && fn.Pos() < comment.Pos() && comment.Pos() < fn.End() {
					faults = append(faults, fault{
						rule: rule, file: path, name: fn.Name.Name,
						first: fset.Position(fn.Pos()).Line, last: fset.Position(fn.End()).Line,
					})
				}
			}
		}
	}
	return faults
}
