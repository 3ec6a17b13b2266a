package catalog_test

import (
	"path/filepath"
	"testing"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/ruletest"
)

// Each fixture has faults that show only if its library is understood, beside cured twins.
func TestLibraries(t *testing.T) {
	t.Parallel()
	ruletest.RunAll(t, ruletest.Dir(t), analyzers.All(), "./libraries/...")
}

// A configuration covers a module, so this fixture is one.
func TestDeclaredFunctions(t *testing.T) {
	t.Parallel()
	ruletest.RunAll(t, filepath.Join(ruletest.Dir(t), "libraries", "declared"), analyzers.All(), "./...")
}
