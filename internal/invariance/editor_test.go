package invariance

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"
)

// An editor collects the changes to one file.
type editor struct {
	pass    *analysis.Pass
	file    *ast.File
	src     string
	random  *rand.Rand
	edits   []udiff.Edit
	imports []string
	decls   []string
}

func hash(text string) uint64 { return uint64(crc32.ChecksumIEEE([]byte(text))) }

// picks chooses half of the places that a rewrite offers.
func (e *editor) picks() bool { return e.random.IntN(2) == 0 }

func (e *editor) offset(pos token.Pos) int { return e.pass.Fset.Position(pos).Offset }

func (e *editor) text(from, to token.Pos) string { return e.src[e.offset(from):e.offset(to)] }

func (e *editor) replace(from, to token.Pos, text string) {
	e.edits = append(e.edits, udiff.Edit{Start: e.offset(from), End: e.offset(to), New: text})
}

func (e *editor) insert(at token.Pos, text string) { e.replace(at, at, text) }

// fresh returns a name that nothing in the package has.
func (e *editor) fresh() string { return fmt.Sprintf("x%x", e.random.Uint64()) }

// spell writes a type as this file can, and imports what that needs.
func (e *editor) spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == e.pass.Pkg {
			return ""
		}
		if !slices.Contains(e.imports, pkg.Path()) {
			e.imports = append(e.imports, pkg.Path())
		}
		return alias(pkg.Path())
	})
}

func alias(path string) string { return fmt.Sprintf("pkg%x", hash(path)) }

// canSpell reports whether a top-level declaration of this file can name t.
func (e *editor) canSpell(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return true
	case *types.Interface:
		return t.Empty()
	case *types.Struct:
		return t.NumFields() == 0
	case *types.Map:
		return e.canSpell(t.Key()) && e.canSpell(t.Elem())
	case interface{ Elem() types.Type }:
		return e.canSpell(t.Elem())
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return !e.canSpell(v.Type()) })
	case *types.Signature:
		return t.TypeParams() == nil && e.canSpell(t.Params()) && e.canSpell(t.Results())
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		return e.canName(t.Obj()) && !slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), func(arg types.Type) bool { return !e.canSpell(arg) })
	}
	return false
}

func (e *editor) canName(name *types.TypeName) bool {
	switch pkg := name.Pkg(); pkg {
	case nil:
		return true
	case e.pass.Pkg:
		return name.Parent() == pkg.Scope()
	default:
		return name.Exported() && !strings.Contains(pkg.Path(), "internal")
	}
}

func (e *editor) result() (string, error) {
	for _, path := range e.imports {
		e.insert(e.file.Name.End(), fmt.Sprintf("\nimport %s %q", alias(path), path))
	}
	text, err := udiff.Apply(e.src, e.edits)
	return text + strings.Join(e.decls, "\n"), err
}
