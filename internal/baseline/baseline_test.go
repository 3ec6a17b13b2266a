package baseline

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/racevet/racevet/internal/finding"
)

const sample = `racevet baseline 1
# package function rule subject
example.com/a Shop.Buy checkact "seat: %d"
example.com/b Tidy loopreturn ""
example.com/b Tidy loopreturn ""
`

func TestSavedByAnEditor(t *testing.T) {
	lines := strings.Split(sample, "\n")
	slices.Reverse(lines[1:])
	for _, ending := range []string{"\r\n", "\r"} {
		b, err := Parse([]byte("\ufeff" + strings.Join(lines, "  # why"+ending+ending)))
		require.NoError(t, err)
		assert.Equal(t, sample, string(b.Bytes()))
	}
}

func TestSavedAsUTF16(t *testing.T) {
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(sample))
	require.NoError(t, err)
	b, err := Parse(saved)
	require.NoError(t, err)
	assert.Equal(t, sample, string(b.Bytes()))
}

func TestParseErrors(t *testing.T) {
	for content, want := range map[string]string{
		"{}":                      "1: not a baseline",
		"racevet baseline 2\n":    `1: the baseline has version "2"`,
		sample + "<<<<<<< HEAD\n": "6: unresolved merge conflict",
		sample + "a b c\n":        "6: want 4 fields",
		sample + "a b c \"d\n":    "6: bad quoted text",
	} {
		_, err := Parse([]byte(content))
		assert.ErrorContains(t, err, want)
	}
}

func TestSplit(t *testing.T) {
	old := finding.Finding{Rule: "checkact", Func: "Buy", Subject: "tickets", Pos: finding.Pos{Package: "p", File: "a.go", Line: 3}}
	moved, other := old, old
	moved.Pos.File, moved.Pos.Line, moved.Story = "b.go", 90, "another local's name"
	other.Subject = "seats"
	b := Of([]finding.Finding{old})

	fresh, accepted := b.Split([]finding.Finding{moved, other})
	assert.Equal(t, []finding.Finding{other}, fresh)
	assert.Equal(t, []finding.Finding{moved}, accepted)

	fresh, accepted = b.Split([]finding.Finding{old, moved})
	assert.Len(t, fresh, 2, "one more than accepted")
	assert.Empty(t, accepted)
}

func FuzzRoundTrip(f *testing.F) {
	for _, seed := range []string{"", "#", "a b", "a\nb", `"`, "\xff", "\u00a0", "<<<<<<<", "é", "\ufeff"} {
		f.Add(seed, "Type.Method")
		f.Add("example.com/p", seed)
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		want := Baseline{{a, b, "checkact", b}: 2, {b, a, "txlock", a}: 1}
		got, err := Parse(want.Bytes())
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}
