package ruletest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/finding"
)

func TestMismatches(t *testing.T) {
	wants, err := parseWants("p.go", []byte("package p\r\nvar a int // want \"one\" `t.o`\r\nvar b = `// want \"text\"`\r\n"))
	require.NoError(t, err)
	on := func(line int, story string) finding.Finding {
		return finding.Finding{Rule: "r", Pos: finding.Pos{Line: line}, Story: story}
	}

	assert.Empty(t, mismatches(wants, []finding.Finding{on(2, "two"), on(2, "one")}))
	assert.Equal(t, []string{"2: no finding matches `t.o`"}, mismatches(wants, []finding.Finding{on(2, "one")}))
	for name, extra := range map[string]finding.Finding{"repeated": on(2, "one"), "on another line": on(3, "text")} {
		complaints := mismatches(wants, []finding.Finding{on(2, "one"), on(2, "two"), extra})
		require.Len(t, complaints, 1, name)
		assert.Contains(t, complaints[0], "unexpected finding", name)
	}
}

func TestMalformedWant(t *testing.T) {
	for _, comment := range []string{`// want bare`, `// want "("`, `// want "open`} {
		_, err := parseWants("p.go", []byte("package p "+comment))
		assert.ErrorContains(t, err, "p.go:1:11: want needs quoted", comment)
	}
}
