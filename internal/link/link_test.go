package link_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/lower"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/ruletest"
)

const root = "racevet.test/fixtures/link"

// linked gives the functions of testdata/link, by their declared names.
func linked(t *testing.T) map[string]*link.Function {
	t.Helper()
	var code []flow.Blob
	keep := &analysis.Analyzer{
		Name: "keep", Doc: "keep the root's code", Requires: []*analysis.Analyzer{lower.Analyzer},
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			if pass.Pkg.Path() == root {
				code = pass.ResultOf[lower.Analyzer].(*lower.Result).Fact.Blobs()
			}
			return new(rule.Result), nil
		},
	}
	options := driver.Options{Dir: ruletest.Dir(t), Patterns: []string{root}, Analyzers: []*analysis.Analyzer{keep}, CacheDir: driver.CacheOff}
	_, err := driver.Run(t.Context(), options)
	require.NoError(t, err)
	require.Len(t, code, 1)
	pkg, err := code[0].Decode()
	require.NoError(t, err)
	functions := map[string]*link.Function{}
	for _, fn := range link.New([]*flow.Package{pkg}, []string{root}, nil).Functions {
		functions[fn.Decl] = fn
	}
	return functions
}

func TestLink(t *testing.T) {
	functions := linked(t)
	where := func(holds func(*link.Function) bool) (names []string) {
		for name, fn := range functions {
			if holds(fn) {
				names = append(names, name)
			}
		}
		return names
	}

	t.Run("edges", func(t *testing.T) {
		for caller, want := range map[string]map[string]link.Edge{
			"table.put":    {"insert": link.Mention},
			"viaInterface": {"table.put": link.ByInterface},
			"viaValue":     {"onEvent": link.BySignature},
			"double":       {},
		} {
			callees := map[string]link.Edge{}
			for callee, edge := range functions[caller].Callees() {
				callees[callee.Decl] = edge
			}
			assert.Equal(t, want, callees, caller)
		}
	})
	t.Run("a store is reached through interfaces and cycles", func(t *testing.T) {
		want := []string{"insert", "table.put", "viaInterface", "even", "odd", "unused", "main"}
		assert.ElementsMatch(t, want, where(func(fn *link.Function) bool { return fn.Reaches(link.Store) }))
	})
	t.Run("only an unbalanced lock reaches the caller", func(t *testing.T) {
		assert.ElementsMatch(t, []string{"acquire"}, where(func(fn *link.Function) bool { return fn.Reaches(link.Lock | link.Unlock) }))
	})
	t.Run("dead code", func(t *testing.T) {
		assert.ElementsMatch(t, []string{"unused", "spare.put"}, where(func(fn *link.Function) bool { return !fn.Live }))
	})
	t.Run("handlers", func(t *testing.T) {
		assert.ElementsMatch(t, []string{"handle"}, where(func(fn *link.Function) bool { return fn.Handles }))
	})
	t.Run("recursion is never light", func(t *testing.T) {
		assert.True(t, functions["double"].Light())
		assert.False(t, functions["even"].Light())
		assert.False(t, functions["odd"].Light())
	})
}
