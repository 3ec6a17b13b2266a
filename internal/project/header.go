package project

import (
	"bytes"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// header is what the package clauses and imports of a folder's non-test files say.
type header struct {
	// Name is empty if build constraints exclude every file.
	Name string
	// Imports holds the imported packages of the workspace.
	Imports []string
	// ImportsTests is set if a file imports a test library, or if the package is only tests and their documentation.
	ImportsTests bool
	// Harness is set if every file imports a test framework.
	Harness bool
	// InTestFolder is set if it lies in or beneath a folder that is named for tests.
	InTestFolder bool
	// Excluded describes the files that build constraints leave out. Other tags would make them count.
	Excluded []string
}

var testLibraries = []string{
	"testing", "github.com/stretchr/testify", "github.com/golang/mock", "go.uber.org/mock",
	"github.com/onsi/ginkgo", "github.com/onsi/gomega", "github.com/gojuno/minimock", "gotest.tools",
}

// readHeader returns nil for a folder without Go files. Files that cannot be read or parsed are left to the driver to report.
func readHeader(dir string, entries []fs.DirEntry, w *workspace, context *build.Context) *header {
	var h header
	var codeFiles, frameworkFiles int
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !strings.HasSuffix(name, ".go") || isTestFile(entry) || name[0] == '.' || name[0] == '_' {
			continue
		}
		source, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly|parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		var all, local []string
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // The parser has checked the literal.
			all = append(all, path)
			if _, ok := w.dir(path); ok {
				local = append(local, path)
			}
		}
		if !matches(*context, dir, name, source) || !context.CgoEnabled && slices.Contains(all, "C") {
			h.Excluded = append(h.Excluded, name+" "+file.Name.Name+" "+strings.Join(local, " "))
			continue
		}
		h.Name = file.Name.Name
		h.Imports = append(h.Imports, local...)
		h.ImportsTests = h.ImportsTests || slices.ContainsFunc(all, isTestLibrary)
		if name != "doc.go" || len(all) > 0 {
			codeFiles++
		}
		if slices.ContainsFunc(all, isTestFramework) {
			frameworkFiles++
		}
	}
	h.Harness = codeFiles > 0 && frameworkFiles == codeFiles
	h.ImportsTests = h.ImportsTests || codeFiles == 0 && slices.ContainsFunc(entries, isTestFile)
	if h.Name == "" && h.Excluded == nil {
		return nil
	}
	slices.Sort(h.Imports)
	h.Imports = slices.Compact(h.Imports)
	return &h
}

func matches(context build.Context, dir, name string, source []byte) bool {
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(source)), nil }
	ok, err := context.MatchFile(dir, name)
	return ok && err == nil
}

func isTestFile(entry fs.DirEntry) bool { return strings.HasSuffix(entry.Name(), "_test.go") }

var testFolder = regexp.MustCompile(`(^|/)(e2e|harness|test(s|ing|utils?|helpers?|support)?)(/|$)`)

// isTestFramework leaves out the standard library's package, which real code imports too.
func isTestFramework(path string) bool {
	return isTestLibrary(path) && !strings.HasPrefix(path, "testing")
}

func isTestLibrary(path string) bool {
	return slices.ContainsFunc(testLibraries, func(library string) bool {
		return path == library || strings.HasPrefix(path, library+"/")
	})
}
