package baseline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/racevet/racevet/internal/finding"
)

// source tells what has become of an entry's function. It parses a package only when asked, which is only
// when an entry and a place are both left over.
type source struct {
	dir      func(pkgPath string) string
	packages map[string]declarations
}

// declarations maps each Name or Type.Name of a package to its syntax.
type declarations map[string][]ast.Decl

// lacks reports whether the entry's function is gone, as after a rename. Initializers count as init, which is never gone.
func (s *source) lacks(k Key) bool {
	declared := s.declarationsOf(k.Package)
	return len(declared) > 0 && declared[k.Func] == nil && k.Func != "init"
}

// calls reports whether the entry's function names the one that holds a place, as after that was extracted from it.
func (s *source) calls(k Key, p finding.Place) (found bool) {
	if k.Package != p.Pos.Package {
		return false
	}
	name := p.Func[strings.LastIndex(p.Func, ".")+1:]
	for _, declaration := range s.declarationsOf(k.Package)[k.Func] {
		for node := range ast.Preorder(declaration) {
			ident, ok := node.(*ast.Ident)
			found = found || (ok && ident.Name == name)
		}
	}
	return found
}

// declarationsOf reads the files of every build tag. It gives none if it cannot read them all, so that no function seems gone.
func (s *source) declarationsOf(pkgPath string) declarations {
	declared, known := s.packages[pkgPath]
	if !known {
		declared = parseFolder(s.dir(pkgPath))
		s.packages[pkgPath] = declared
	}
	return declared
}

func parseFolder(dir string) declarations {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil
	}
	declared := declarations{}
	for _, entry := range entries {
		name := entry.Name()
		if filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.ContainsAny(name[:1], "._") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil
		}
		for _, decl := range file.Decls {
			declared[finding.DeclName(decl)] = append(declared[finding.DeclName(decl)], decl)
		}
	}
	return declared
}
