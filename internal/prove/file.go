package prove

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// names holds the identifiers that are taken. The test stands in the user's package, and must hide nothing that it uses.
type names map[string]bool

// declare takes a name that is as near to the wanted one as it can be.
func (n names) declare(wanted string) string {
	if !token.IsIdentifier(wanted) {
		wanted = "arg"
	}
	name := wanted
	for i := 2; n[name]; i++ {
		name = wanted + strconv.Itoa(i)
	}
	n[name] = true
	return name
}

func (n names) inner() names { return maps.Clone(n) }

// file is a source file's names and imports.
type file struct {
	names
	pkg     *types.Package
	imports map[string]string // names by path
	renamed map[string]bool   // by path
	linked  []string          // the paths of the packages that are imported for their effect
}

func newFile(pkg *types.Package) *file {
	f := &file{names: names{}, pkg: pkg, imports: map[string]string{}, renamed: map[string]bool{}}
	for _, name := range slices.Concat(pkg.Scope().Names(), types.Universe.Names()) {
		f.names[name] = true
	}
	return f
}

// use imports a package, and gives its name in this file.
func (f *file) use(pkgPath, name string) string {
	if f.imports[pkgPath] == "" {
		f.imports[pkgPath] = f.declare(name)
		f.renamed[pkgPath] = f.imports[pkgPath] != name
	}
	return f.imports[pkgPath]
}

func (f *file) link(pkgPath string) { f.linked = append(f.linked, pkgPath) }

func (f *file) spell(typ types.Type) string {
	return types.TypeString(typ, func(pkg *types.Package) string {
		if pkg.Path() == f.pkg.Path() {
			return ""
		}
		return f.use(pkg.Path(), pkg.Name())
	})
}

// header is the package clause and the imports, with those of the standard library in a group of their own.
func (f *file) header() string {
	var standard, others strings.Builder
	for _, pkgPath := range slices.Sorted(maps.Keys(f.imports)) {
		group, name := &standard, f.imports[pkgPath]
		if first, _, _ := strings.Cut(pkgPath, "/"); strings.Contains(first, ".") {
			group = &others
		}
		if !f.renamed[pkgPath] {
			name = ""
		}
		fmt.Fprintf(group, "%s %q\n", name, pkgPath)
	}
	for _, pkgPath := range f.linked {
		fmt.Fprintf(&others, "_ %q\n", pkgPath)
	}
	return fmt.Sprintf("package %s\n\nimport (\n%s\n%s)\n\n", f.pkg.Name(), &standard, &others)
}
