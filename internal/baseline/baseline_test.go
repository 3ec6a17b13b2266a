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

const sample = `racevet baseline 2
# package function rule subject damage
example.com/a Shop.Buy checkact "seat: %d" duplicate
example.com/b Tidy loopreturn "" "skipped work"
example.com/b Tidy loopreturn "" "skipped work"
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
		"{}":                          "1: not a baseline",
		"racevet baseline 3\n":        `1: the baseline has version "3"`,
		sample + "<<<<<<< HEAD\n":     "6: unresolved merge conflict",
		sample + "a b c\n":            "6: want 5 fields",
		sample + "a b c d oversell\n": `6: unknown damage "oversell"`,
		sample + "a b c \"d\n":        "6: bad quoted text",
	} {
		_, err := Parse([]byte(content))
		assert.ErrorContains(t, err, want)
	}
}

func TestFormat1Opens(t *testing.T) {
	const entry = "example.com/a Shop.Buy checkact \"seat: %d\"\n"
	want := Key{Package: "example.com/a", Func: "Shop.Buy", Rule: "checkact", Subject: "seat: %d"}
	b, err := Parse([]byte("racevet baseline 1\n# package function rule subject\n" + entry + entry))
	require.NoError(t, err)
	assert.Equal(t, Baseline{want: 2}, b)

	merged, err := Parse([]byte("racevet baseline 1\n" + entry + sample))
	require.NoError(t, err)
	assert.Equal(t, 4, merged.Len(), "git's union merge keeps both headers")
	assert.Equal(t, 1, merged[want])
}

func TestTypedByHand(t *testing.T) {
	b, err := Parse([]byte("racevet baseline 2\np\tBuy\tCheckAct\ttickets\tLimit Exceeded\n"))
	require.NoError(t, err)
	assert.Equal(t, Baseline{{"p", "Buy", "checkact", "tickets", finding.LimitExceeded}: 1}, b)
}

func FuzzRoundTrip(f *testing.F) {
	for _, seed := range []string{"", "#", "a b", "a\nb", `"`, "\xff", "\u00a0", "<<<<<<<", "é", "\ufeff"} {
		f.Add(seed, "Type.Method")
		f.Add("example.com/p", seed)
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		want := Baseline{{a, b, "checkact", b, finding.UsedTwice}: 2, {b, a, "txlock", a, ""}: 1}
		got, err := Parse(want.Bytes())
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}
