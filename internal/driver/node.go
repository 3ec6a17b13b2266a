package driver

import (
	"crypto/sha256"
	"errors"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/project"
)

// node is one package in one attempt.
//
// A followed package is checked in full and analyzed. Any other is a dependency, of which only the declarations are
// checked. A tracked package is followed or imports one that is; it has a cache entry, which is looked up once
// its imports are done. The untracked rest lies beneath all tracked packages, and is loaded only if one of them misses.
type node struct {
	*listed
	imports []*node
	// project is nil unless the package is followed.
	project *project.Project
	tracked bool
	// fakesCgo is set if the package, or one beneath it, is a third party's whose C declarations are left unresolved.
	fakesCgo bool

	// source hashes the package's own files.
	source digest
	// api changes whenever the package's importers need checking again.
	api digest
	// program changes with the code of the package and of the followed packages beneath it.
	program digest

	// done is closed once entry, failure, api and program are set.
	done    chan struct{}
	entry   *entry
	failure *failure
	// fresh is set if this attempt has analyzed the package, and traced if it has run the engine on its program.
	fresh, traced bool

	// imported is set if another package of the attempt imports it.
	imported bool
	// group lists the commands that are judged together with this one, in order. It is empty if there are none.
	group []*node
	// key is that of its cache entry.
	key digest
	// unjudged holds a root that is checked, and waits until the attempt's premise is known to hold.
	unjudged *passes

	// checked is the package as checked from source in this attempt.
	checked *types.Package
	types   func() (*types.Package, error)
	fact    func() (*flow.Fact, error)
}

// failure is why a followed package has no findings.
type failure struct {
	reason string
	// unresolved marks the use of a declaration that has no type.
	unresolved bool
	// inAnalyzer marks a package that compiles.
	inAnalyzer bool
}

func (n *node) followed() bool { return n.project != nil }

// isReplaced is true in a module that is followed because a replace directive takes it from a folder.
func (n *node) isReplaced() bool {
	return n.followed() && n.Module != nil && n.project.Replaces(n.Module.Path)
}

func (n *node) hasCode() bool { return len(n.GoFiles)+len(n.CgoFiles) > 0 && n.ImportPath != "unsafe" }

// importPaths adds what cgo's output imports.
func (n *node) importPaths() []string {
	if len(n.CgoFiles) == 0 {
		return n.Imports
	}
	return append(slices.Clone(n.Imports), "runtime/cgo", "syscall", "unsafe")
}

// resolve finds the package that an import declaration names.
func (n *node) resolve(path string) *node {
	if mapped, ok := n.ImportMap[path]; ok {
		path = mapped
	}
	if i := slices.IndexFunc(n.imports, func(imported *node) bool { return imported.ImportPath == path }); i >= 0 {
		return n.imports[i]
	}
	return nil
}

func (n *node) unit() project.Unit {
	unit := project.Unit{Path: n.ImportPath, Files: inDir(n.Dir, n.GoFiles, n.CgoFiles), Imports: n.Imports}
	if n.Module != nil && !n.Goroot {
		unit.ModulePath, unit.ModuleVersion = n.Module.Path, n.Module.Version
	}
	return unit
}

// goVersion is the language version of the package's module; empty means the latest.
func (n *node) goVersion() string {
	switch {
	case n.Module == nil:
		return ""
	case n.Module.GoVersion == "":
		return "go1.16" // the go command's default
	}
	return "go" + n.Module.GoVersion
}

// pinnedAs names a dependency's files where they cannot change: in the module cache, or in a release of Go.
func (n *node) pinnedAs(env *goEnv) (string, bool) {
	if n.followed() {
		return "", false
	}
	if n.Goroot {
		return env.GOVERSION, !strings.Contains(env.GOVERSION, "devel")
	}
	return strings.CutPrefix(n.Dir, env.GOMODCACHE+string(filepath.Separator))
}

// errChanged says that a file differs from when it was hashed, so results would be stored under the wrong key.
var errChanged = errors.New("files kept changing while they were analyzed")

// sourceFile is a file's name and content, or why it has none.
type sourceFile struct {
	path string
	data []byte
	err  error
}

func readFiles(paths []string) []sourceFile {
	files := make([]sourceFile, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		files[i] = sourceFile{path, data, err}
	}
	return files
}

// hashSource returns the hash of the package's files, and the Go files among them if it had to read them.
func (n *node) hashSource(env *goEnv) (digest, []sourceFile) {
	var h hasher
	h.text(n.ImportPath, n.goVersion(), n.problem())
	names := slices.Concat(n.GoFiles, n.CgoFiles, n.CFiles, n.HFiles)
	h.text(names...)
	if len(n.CgoFiles) > 0 {
		h.text(env.CC, os.Getenv("CGO_CFLAGS"), os.Getenv("CGO_CPPFLAGS"))
	}
	if version, ok := n.pinnedAs(env); ok {
		h.text(version)
		return h.sum(), nil
	}
	files := readFiles(inDir(n.Dir, names))
	for _, file := range files {
		h.digest(sha256.Sum256(file.data))
	}
	return h.sum(), files[:len(n.GoFiles)+len(n.CgoFiles)]
}
