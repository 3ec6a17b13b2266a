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

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/state"
)

// header is what the package clauses and imports of a folder's files say.
type header struct {
	// Name is empty if the folder has only tests, or if build constraints exclude every other file.
	Name string
	// Imports and TestImports hold the packages of the workspace that its code imports, and that its tests do.
	Imports, TestImports []string
	// AllImports holds all that its code imports. It stays out of fingerprints, and of the scan that go vet's processes share.
	AllImports []string `json:"-"`
	// HasCode is false for a folder that holds only tests and their documentation.
	HasCode, HasTests bool
	// ImportsTests is set if its code uses a test library, and Harness if each of its files imports a test framework.
	ImportsTests, Harness bool
	// ImportsStore is set if its code imports a library for a database or a key-value store.
	ImportsStore bool
	// DeclaresMain is set if it builds to a command. UnbuiltMain names the file that would make it one in another build.
	DeclaresMain bool
	UnbuiltMain  string
	// Excluded describes the files that build constraints leave out. Other tags would make them count.
	Excluded []string
}

// goFile is a file, parsed as far as its imports.
type goFile struct {
	name, pkgName string
	source        []byte
	imports       []string
}

// readHeader returns nil for a folder without Go files. Files that cannot be read or parsed are left to the driver to report.
func readHeader(dir string, entries []fs.DirEntry, w *workspace, context *build.Context) *header {
	h := &header{Harness: true}
	for _, entry := range entries {
		file, ok := readGoFile(dir, entry)
		if !ok {
			continue
		}
		local := slices.DeleteFunc(slices.Clone(file.imports), func(path string) bool { _, ok := w.dir(path); return !ok })
		switch {
		case isTestFile(entry): // A test counts under any build tag.
			h.HasTests, h.TestImports = true, append(h.TestImports, local...)
		case file.isBuilt(dir, *context):
			h.addCode(file, local)
		default:
			h.addExcluded(file, local)
		}
	}
	if h.Name == "" && h.Excluded == nil && !h.HasTests {
		return nil
	}
	if h.Name != "" && h.Name != "main" {
		h.UnbuiltMain = "" // A script beside a library, such as its generator.
	}
	h.Harness = h.Harness && h.HasCode
	h.Imports, h.TestImports, h.AllImports = distinct(h.Imports), distinct(h.TestImports), distinct(h.AllImports)
	return h
}

func (h *header) addCode(file goFile, local []string) {
	h.Name, h.Imports, h.AllImports = file.pkgName, append(h.Imports, local...), append(h.AllImports, file.imports...)
	if file.name == "doc.go" && len(file.imports) == 0 {
		return
	}
	h.HasCode = true
	h.DeclaresMain = h.DeclaresMain || file.declaresMain()
	h.ImportsTests = h.ImportsTests || file.usesTestLibrary()
	h.ImportsStore = h.ImportsStore || slices.ContainsFunc(file.imports, isStoreLibrary)
	h.Harness = h.Harness && slices.ContainsFunc(file.imports, isTestFramework)
}

func (h *header) addExcluded(file goFile, local []string) {
	h.Excluded = append(h.Excluded, file.name+" "+file.pkgName+" "+strings.Join(local, " "))
	if h.UnbuiltMain == "" && file.declaresMain() && !ignoreTag.Match(file.source) {
		h.UnbuiltMain = file.name
	}
}

func readGoFile(dir string, entry fs.DirEntry) (goFile, bool) {
	if !isGoFile(entry) {
		return goFile{}, false
	}
	source, err := os.ReadFile(filepath.Join(dir, entry.Name()))
	if err != nil {
		return goFile{}, false
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), entry.Name(), source, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return goFile{}, false
	}
	file := goFile{name: entry.Name(), pkgName: parsed.Name.Name, source: source}
	for _, spec := range parsed.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // The parser has checked the literal.
		file.imports = append(file.imports, path)
	}
	return file, true
}

func (f goFile) isBuilt(dir string, context build.Context) bool {
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.source)), nil }
	matches, err := context.MatchFile(dir, f.name)
	return matches && err == nil && (context.CgoEnabled || !slices.Contains(f.imports, "C"))
}

var (
	mainFunc = regexp.MustCompile(`\bfunc\s+main\s*\(`)
	testType = regexp.MustCompile(`\btesting\.(T|TB|B|F|M)\b`)
	// ignoreTag is the convention for a file that is part of no build.
	ignoreTag = regexp.MustCompile(`//\s*(go:|\+)build\s+ignore\b`)
)

func (f goFile) declaresMain() bool { return f.pkgName == "main" && mainFunc.Match(f.source) }

// usesTestLibrary is false of production code that only asks testing.Testing().
func (f goFile) usesTestLibrary() bool {
	return slices.ContainsFunc(f.imports, isTestFramework) || (slices.Contains(f.imports, "testing") && testType.Match(f.source))
}

func isGoFile(entry fs.DirEntry) bool {
	name := entry.Name()
	return !entry.IsDir() && strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_'
}

func isTestFile(entry fs.DirEntry) bool { return strings.HasSuffix(entry.Name(), "_test.go") }

var testFrameworks = []string{
	"github.com/stretchr/testify", "github.com/golang/mock", "go.uber.org/mock",
	"github.com/onsi/ginkgo", "github.com/onsi/gomega", "github.com/gojuno/minimock", "gotest.tools",
}

func isTestFramework(path string) bool {
	return slices.ContainsFunc(testFrameworks, func(framework string) bool { return within(path, framework) })
}

func isStoreLibrary(path string) bool {
	library := catalog.LibraryOf(path)
	return library != nil && library.Store != state.Memory
}

// within reports whether an import path is top, or lies beneath it.
func within(path, top string) bool { return path == top || strings.HasPrefix(path, top+"/") }

func distinct(paths []string) []string {
	slices.Sort(paths)
	return slices.Compact(paths)
}
