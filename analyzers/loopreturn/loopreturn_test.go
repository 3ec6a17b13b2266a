package loopreturn

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	findings := ruletest.Run(t, Analyzer)
	require.NotEmpty(t, findings)
	assert.Equal(t, "Plain", findings[0].Func)
	assert.Equal(t, "[]fixed.Box", findings[0].Subject)
}

// BenchmarkLongFunction shows that the time grows in step with the number of guards in one loop.
func BenchmarkLongFunction(b *testing.B) {
	for _, guards := range []int{100, 1000, 10000} {
		const guard = "if len(q) == 0 { return }\nif len(q) > 9 { continue }\nq <- 1\n"
		const head = "package p\nfunc f(qs []struct{ c chan int }) {\nfor _, e := range qs {\nq := e.c\n"
		pass := typeCheck(b, head+strings.Repeat(guard, guards)+"}\n}\n")
		b.Run(fmt.Sprint(guards), func(b *testing.B) {
			for b.Loop() {
				require.Len(b, judge(pass), guards)
			}
		})
	}
}

func typeCheck(b *testing.B, src string) *analysis.Pass {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, parser.SkipObjectResolution)
	require.NoError(b, err)
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, info)
	require.NoError(b, err)
	return &analysis.Pass{Fset: fset, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info}
}
