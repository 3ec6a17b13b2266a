package invariance

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/finding"
)

// Each rule's own test shows that its fixes make the golden files. This one shows that those are cured.
func TestFixedCodeIsClean(t *testing.T) {
	m := copyFixtures(t)
	before := m.findings(t)
	unfixable := map[string][]finding.Finding{}
	for _, analyzer := range analyzers.All() {
		goldens, err := doublestar.Glob(os.DirFS(m.dir), analyzer.Name+"/**/*.go.golden")
		require.NoError(t, err)
		for _, golden := range goldens {
			text, err := os.ReadFile(filepath.Join(m.dir, golden))
			require.NoError(t, err)
			path := filepath.FromSlash(strings.TrimSuffix(golden, ".golden"))
			unfixable[path] = slices.DeleteFunc(slices.Clone(before[path]), func(f finding.Finding) bool { return len(f.Edits()) > 0 })
			assert.Less(t, len(unfixable[path]), len(before[path]), "%s has nothing to fix", path)
			m.write(t, path, string(text))
		}
	}
	require.NotEmpty(t, unfixable)
	after := m.findings(t)
	for path, left := range unfixable {
		assert.Equal(t, verdicts(left), verdicts(after[path]), "%s after its fixes", path)
	}
}
